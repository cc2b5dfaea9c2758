import { isIP } from "node:net";
import { addressKind, unbracketed } from "@mcp-cards/core/internal/network";

const INTERNAL_NAME = /^[^.]+$|\.(?:localhost|local|internal|intranet|lan|corp|home|home\.arpa)$/;

/** Whether a URL's host name looks private, without resolving it. */
export function looksPrivate(hostname: string): boolean {
  const name = unbracketed(hostname).replace(/\.$/, "");
  return isIP(name) ? addressKind(name) !== "public" : INTERNAL_NAME.test(name);
}
