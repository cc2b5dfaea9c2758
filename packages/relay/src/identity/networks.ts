import ipaddr from "ipaddr.js";

/** Where a request comes from, as far as a limit can tell. */
export interface Source {
  ip: string;
  /** Whether `ip` may be a proxy's, and so everyone's. */
  isShared: boolean;
  /** What limits count. Behind a proxy that is not trusted, it is only that proxy's word, if any. */
  network: string | undefined;
}

/** What a limit counts as one address. One IPv6 machine can pick any address in its /64. */
export function networkOf(ip: string): string {
  const address = ipaddr.process(ip.replace(/%.*/, ""));
  return address instanceof ipaddr.IPv6
    ? address.toNormalizedString().split(":", 4).join(":")
    : address.toString();
}
