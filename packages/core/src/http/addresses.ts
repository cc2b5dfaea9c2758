import { isIP } from "node:net";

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
