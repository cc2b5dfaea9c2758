import { BlockList, isIP } from "node:net";
import { UsageError } from "../errors.js";

/** Whether a bind address or a URL's host name can only mean this machine. */
export function isLoopback(host: string): boolean {
  const name = host.toLowerCase();
  return (
    ["localhost", "::1", "[::1]"].includes(name) || (isIP(name) === 4 && name.startsWith("127."))
  );
}

/** The URL that a Host header stands for, or undefined if it holds more than a name and a port. */
export function parseHost(host: string | undefined, scheme = "http"): URL | undefined {
  if (!host || !/^(?:[\w.-]+|\[[0-9a-f:.]+\])(?::\d{1,5})?$/i.test(host)) return undefined;
  return URL.canParse(`${scheme}://${host}`) ? new URL(`${scheme}://${host}`) : undefined;
}

/** A test for addresses in `proxies`, each an IP address, a CIDR range or the word "loopback". */
export function proxyMatcher(proxies: readonly string[]): (address: string | undefined) => boolean {
  const trusted = new BlockList();
  const familyOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");
  for (const proxy of proxies.flatMap((one) =>
    one === "loopback" ? ["127.0.0.0/8", "::1"] : one,
  )) {
    const [, address = "", bits] = /^([^/]*)(?:\/(\d+))?$/.exec(proxy) ?? [];
    const width = isIP(address) === 6 ? 128 : 32;
    if (!isIP(address) || Number(bits ?? 0) > width) {
      throw new UsageError({
        code: "invalid_proxy",
        message: `The trusted proxy ${JSON.stringify(proxy)} is not an address.`,
        next: 'Give IP addresses, ranges such as 10.0.0.0/8, or "loopback", separated by commas.',
      });
    }
    trusted.addSubnet(address, Number(bits ?? width), familyOf(address));
  }
  return (address = "") => isIP(address) !== 0 && trusted.check(address, familyOf(address));
}
