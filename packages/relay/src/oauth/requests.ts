import { refusal } from "../errors.js";
import { hashOf, type Person } from "../identity/callers.js";
import type { Relay } from "../relay.js";
import { type HostClient, isDocumentUrl, registeredClient } from "./clients.js";
import { documentedClient } from "./documents.js";
import { OAUTH_LIMITS } from "./limits.js";
import { isRegisteredRedirect } from "./redirects.js";
import { isOwnResource, offersSignIn } from "./resource.js";

/** An authorization request whose client is known, and whose redirect is that client's own. */
export interface HostRequest {
  hash: string;
  client: HostClient;
  redirectUri: string;
  state: string | undefined;
  /** PKCE's `code_challenge`. */
  challenge: string;
  /** Why it cannot be approved, in OAuth's words. */
  fault: Fault | undefined;
}

export interface Fault {
  error: string;
  error_description: string;
}

/**
 * A host's query as one word, which passes through the sign-in form and the language switch and
 * cannot be mistaken for the page's own fields. One that is too long keeps just enough to show it.
 */
export const packRequest = (query: string): string =>
  Buffer.from(query.slice(0, OAUTH_LIMITS.requestCharacters + 1), "latin1").toString("base64url");

/** Only `resource` may be given twice. */
export function hasRepeats(parameters: URLSearchParams): boolean {
  const names = [...parameters.keys()].filter((name) => name !== "resource");
  return new Set(names).size < names.length;
}

export function resourceFault(relay: Relay, parameters: URLSearchParams): Fault | undefined {
  if (parameters.getAll("resource").every((one) => !one || isOwnResource(relay, one)))
    return undefined;
  return { error: "invalid_target", error_description: `resource must be ${relay.origin}/mcp` };
}

/** Found before the person is asked, who would otherwise approve in vain. */
function faultIn(relay: Relay, parameters: URLSearchParams): Fault | undefined {
  const invalid = (error_description: string, error = "invalid_request"): Fault => ({
    error,
    error_description,
  });
  if (hasRepeats(parameters)) return invalid("a parameter is repeated");
  if (parameters.get("response_type") !== "code")
    return invalid("response_type must be code", "unsupported_response_type");
  if (parameters.get("code_challenge_method") !== "S256")
    return invalid("code_challenge_method must be S256");
  if (!/^[\w-]{43}$/.test(parameters.get("code_challenge") ?? ""))
    return invalid("code_challenge must be 43 characters of base64url");
  if (/[^ -~]/.test(parameters.get("state") ?? "")) return invalid("state must be printable ASCII");
  return resourceFault(relay, parameters);
}

/** Refuses a request that has nowhere safe to send an answer. */
export async function readRequest(
  relay: Relay,
  person: Person,
  packed: string,
): Promise<HostRequest> {
  if (!offersSignIn(relay)) throw refusal("sign_in_needs_https");
  const query = Buffer.from(packed, "base64url").toString("latin1");
  if (query.length > OAUTH_LIMITS.requestCharacters)
    throw refusal("request_too_long", OAUTH_LIMITS.requestCharacters);
  const parameters = new URLSearchParams(query);
  const id = parameters.get("client_id") ?? "";
  const client = await (isDocumentUrl(id)
    ? documentedClient(relay, person, id)
    : registeredClient(relay, id));
  if (!client) throw refusal("unknown_client");
  const [only] = client.redirectUris.length === 1 ? client.redirectUris : [];
  const redirectUri = parameters.get("redirect_uri") || only || "";
  if (!isRegisteredRedirect(client.redirectUris, redirectUri)) throw refusal("unknown_redirect");
  return {
    hash: hashOf(query),
    client,
    redirectUri,
    state: parameters.get("state") ?? undefined,
    challenge: parameters.get("code_challenge") ?? "",
    fault: faultIn(relay, parameters),
  };
}
