import ipaddr from "ipaddr.js";

/** Where a request comes from, as far as a limit can tell. */
export interface Source {
  ip: string;
  /** Whether `ip` may be a proxy's, and so shared by all callers. */
  isShared: boolean;
  /** The key for rate limits. Behind an untrusted proxy, it is what that proxy reports, if any. */
  network: string | undefined;
}

/** What a limit counts as one address. One IPv6 machine can pick any address in its /64. */
export function networkOf(ip: string): string {
  const address = ipaddr.process(ip.replace(/%.*/, ""));
  return address instanceof ipaddr.IPv6
    ? address.toNormalizedString().split(":", 4).join(":")
    : address.toString();
}
