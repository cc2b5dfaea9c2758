import { isLoopback } from "@mcp-cards/core/internal";
import type { Relay } from "../relay.js";

/** The only scope. What an agent may do unasked is its grant's send setting. */
export const SCOPE = "mailbox";

export const isSecureUrl = ({ protocol, hostname }: URL): boolean =>
  protocol === "https:" || (protocol === "http:" && isLoopback(hostname));

/** OAuth requires HTTPS. A relay with no public URL listens on loopback alone. */
export const offersSignIn = ({ settings: { publicUrl } }: Relay): boolean =>
  !publicUrl || isSecureUrl(new URL(publicUrl));

/** Whether an RFC 8707 resource indicator names this relay's /mcp, the only audience of its tokens. */
export function isOwnResource({ origin, settings }: Relay, resource: string): boolean {
  const [url, own] = [URL.parse(resource), new URL(origin)];
  if (!url || !["/", "/mcp", "/mcp/"].includes(url.pathname) || resource.includes("#"))
    return false;
  // People type localhost for 127.0.0.1.
  if (!settings.publicUrl && isLoopback(url.hostname)) url.hostname = own.hostname;
  return url.origin === own.origin;
}
