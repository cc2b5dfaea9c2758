import ipaddr from "ipaddr.js";

export type AddressKind = "loopback" | "private" | "public";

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

const INTERNAL_NAME = /^[^.]+$|\.(?:localhost|local|internal|intranet|lan|corp|home|home\.arpa)$/;

/** Whether a URL's host name looks private, without resolving it. */
export function looksPrivate(hostname: string): boolean {
  const name = unbracketed(hostname).replace(/\.$/, "");
  return ipaddr.isValid(name) ? addressKind(name) !== "public" : INTERNAL_NAME.test(name);
}
