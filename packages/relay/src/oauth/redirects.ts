import { OAUTH_LIMITS } from "./limits.js";
import { isSecureUrl } from "./resource.js";

// Printable ASCII with no fragment, user or backslash, so that every parser finds the same host.
const PLAIN_URL = /^https?:\/\/(?:[\w.-]+|\[::1\])(?::\d{1,5})?(?:[/?][!"$-[\]-~]*)?$/;
const LOOPBACK_PORT = /^(http:\/\/(?:localhost|127\.0\.0\.1|\[::1\])):\d{1,5}(?=[/?]|$)/;

/** MCP allows HTTPS and loopback, and so no scheme of an app's own. */
export function isUsableRedirect(uri: string): boolean {
  const url = uri.length <= OAUTH_LIMITS.uriCharacters && PLAIN_URL.test(uri) && URL.parse(uri);
  return url ? isSecureUrl(url) : false;
}

const withoutPort = (uri: string): string => uri.replace(LOOPBACK_PORT, "$1");

/** Character for character, except that a program on loopback takes any free port (RFC 8252). */
export const isRegisteredRedirect = (registered: string[], uri: string): boolean =>
  isUsableRedirect(uri) && registered.some((one) => withoutPort(one) === withoutPort(uri));

/** The authorization response. It names its issuer, so that a host cannot mistake whose it is. */
export function responseUrl(
  issuer: string,
  { redirectUri, state }: { redirectUri: string; state: string | undefined },
  answer: { code: string } | { error: string; error_description: string },
): string {
  const query = new URLSearchParams({ ...answer, ...(state && { state }), iss: issuer });
  return `${redirectUri}${redirectUri.includes("?") ? "&" : "?"}${query}`;
}
