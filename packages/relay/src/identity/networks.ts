import { isIPv6 } from "node:net";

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
  const [bare = ""] = ip.split("%");
  if (!isIPv6(bare)) return ip;
  const short = new URL(`http://[${bare}]`).hostname.slice(1, -1);
  // An IPv4 address, as a socket that takes both kinds reports it.
  if (short.startsWith("::ffff:")) return short;
  const [head = [], tail = []] = short.split("::").map((half) => half.match(/\w+/g) ?? []);
  const zeros = Array(8 - head.length - tail.length).fill("0");
  return [...head, ...zeros, ...tail].slice(0, 4).join(":");
}
