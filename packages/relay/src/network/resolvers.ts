import { Resolver as DnsClient, lookup } from "node:dns/promises";

export type Resolver = (hostname: string) => Promise<string[]>;

/**
 * Knows the hosts file and search domains, which names on a private network need. Node runs only two
 * such lookups at a time and can cancel none, so a slow name holds up every other.
 */
export const systemResolver: Resolver = async (hostname) =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

/** Asks the system's DNS servers directly, so that each name waits alone, and only until `signal`. */
export function dnsResolver(signal: AbortSignal): Resolver {
  // Soon enough that, if only one family is answered, the request still has time.
  const dns = new DnsClient({ timeout: 2000, tries: 2 });
  signal.addEventListener("abort", () => dns.cancel());
  return async (hostname) => {
    // RFC 6761 keeps these names out of DNS.
    if (/(?:^|\.)localhost\.?$/.test(hostname)) return ["127.0.0.1"];
    const answers = await Promise.allSettled([dns.resolve4(hostname), dns.resolve6(hostname)]);
    return answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));
  };
}
