import ipaddr from "ipaddr.js";

export type AddressKind = "loopback" | "private" | "public";
export type Range = ReturnType<typeof ipaddr.parseCIDR>;

export const unbracketed = (hostname: string): string => hostname.replace(/^\[|\]$/g, "");

/** "private" is everything that is not routed on the internet, link-local addresses included. */
export function addressKind(address: string): AddressKind {
  if (!ipaddr.isValid(address)) return "private";
  const parsed = ipaddr.process(address);
  const range = parsed.range();
  if (range === "loopback") return "loopback";
  // Outside 2000::/3 lie only old forms that embed an IPv4 address.
  const global = parsed.kind() === "ipv4" || parsed.match(ipaddr.parseCIDR("2000::/3"));
  return range === "unicast" && global ? "public" : "private";
}

/** Reads a CIDR range, or one address as a range of its own. */
export function parseRange(text: string): Range | undefined {
  const cidr = text.includes("/") ? text : `${text}/${text.includes(":") ? 128 : 32}`;
  // The library also reads "10.1" and "010.0.0.1", which nobody means as it does.
  const isPlain = ipaddr.IPv4.isValidCIDRFourPartDecimal(cidr) || ipaddr.IPv6.isValidCIDR(cidr);
  if (!isPlain) return undefined;
  // Logs show IPv4 peers as ::ffff:10.0.0.1, and `isInRanges` compares those as IPv4.
  const [start, bits] = ipaddr.parseCIDR(cidr);
  const isMapped = start instanceof ipaddr.IPv6 && start.isIPv4MappedAddress() && bits >= 96;
  return isMapped ? [start.toIPv4Address(), bits - 96] : [start, bits];
}

export function isInRanges(address: string, ranges: readonly Range[]): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  return ranges.some((range) => range[0].kind() === parsed.kind() && parsed.match(range));
}
