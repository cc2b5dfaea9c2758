import { UsageError } from "../errors.js";
import { isInRanges, parseRange, type Range } from "../network/addresses.js";

function rangeOf(proxy: string): Range {
  const range = parseRange(proxy);
  if (range) return range;
  throw new UsageError({
    code: "invalid_proxy",
    message: `The trusted proxy ${JSON.stringify(proxy)} is not an address.`,
    next: 'Give IP addresses, ranges such as 10.0.0.0/8, or "loopback", separated by commas.',
  });
}

/** A test for addresses in `proxies`, each an IP address, a CIDR range or the word "loopback". */
export function proxyMatcher(proxies: readonly string[]): (address: string | undefined) => boolean {
  const ranges = proxies
    .flatMap((one) => (one === "loopback" ? ["127.0.0.0/8", "::1"] : one))
    .map(rangeOf);
  return (address = "") => isInRanges(address, ranges);
}
