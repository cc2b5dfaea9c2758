import { isIP } from "node:net";
import { addressKind, unbracketed } from "@mcp-cards/core/internal/network";
import type { Network } from "./network.js";

/** A request that the checker chose not to send. */
export class BlockedRequest extends Error {}

/** Decides where requests may go: anywhere on the named origin, else only to public HTTPS. */
export class Guard {
  private readonly resolved = new Map<string, Promise<string[]>>();

  constructor(
    private readonly network: Network,
    readonly namedOrigin: string | undefined,
    private readonly followsLinksTo: (hostname: string) => boolean,
  ) {}

  /** Whether the person's settings let the check leave for this URL's host at all. */
  wants(url: URL): boolean {
    return url.origin === this.namedOrigin || this.followsLinksTo(url.hostname);
  }

  /** The addresses to dial. Each name is resolved once for the whole check. */
  async admit(url: URL): Promise<string[]> {
    if (url.username || url.password) throw new BlockedRequest("the URL holds credentials");
    if (url.origin === this.namedOrigin) return this.addressesOf(url);
    if (url.protocol !== "https:") throw new BlockedRequest("links are followed only over HTTPS");
    if (!this.wants(url))
      throw new BlockedRequest(`following links to ${url.hostname} is turned off`);
    const addresses = await this.addressesOf(url);
    if (addresses.some((address) => addressKind(address) !== "public"))
      throw new BlockedRequest(`${url.hostname} is a private or loopback address`);
    return addresses;
  }

  private addressesOf(url: URL): Promise<string[]> {
    const name = unbracketed(url.hostname);
    if (isIP(name)) return Promise.resolve([name]);
    const addresses = this.resolved.get(name) ?? this.network.resolve(name);
    this.resolved.set(name, addresses);
    return addresses;
  }
}
