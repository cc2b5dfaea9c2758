import type { FastifyRequest } from "@mcp-cards/core/http";
import { AUTH_METHODS, GRANT_TYPES } from "../../oauth/clients.js";
import { SCOPE } from "../../oauth/resource.js";
import type { Relay } from "../../relay.js";

export const RESOURCE_METADATA = "/.well-known/oauth-protected-resource";

export const ENDPOINTS = {
  authorization: "/oauth/authorize",
  token: "/oauth/token",
  registration: "/oauth/register",
  revocation: "/oauth/revoke",
};

/** A host refuses metadata for any URL but the one it was given, which may say localhost. */
const calledAt = ({ settings }: Relay, request: FastifyRequest): string =>
  settings.publicUrl ?? request.publicOrigin;

/** The WWW-Authenticate of a 401 at /mcp. */
export function challenge(relay: Relay, request: FastifyRequest, hadToken: boolean): string {
  const metadata = `${calledAt(relay, request)}${RESOURCE_METADATA}/mcp`;
  return `Bearer ${hadToken ? 'error="invalid_token", ' : ""}resource_metadata="${metadata}", scope="${SCOPE}"`;
}

/** RFC 9728. */
export const resourceMetadata = (relay: Relay, request: FastifyRequest, path: string): object => ({
  resource: calledAt(relay, request) + path,
  resource_name: "Card Relay",
  authorization_servers: [relay.origin],
  scopes_supported: [SCOPE],
  bearer_methods_supported: ["header"],
});

/** RFC 8414. */
export const serverMetadata = ({ origin }: Relay): object => ({
  issuer: origin,
  ...Object.fromEntries(
    Object.entries(ENDPOINTS).map(([name, path]) => [`${name}_endpoint`, origin + path]),
  ),
  scopes_supported: [SCOPE],
  response_types_supported: ["code"],
  response_modes_supported: ["query"],
  grant_types_supported: GRANT_TYPES,
  code_challenge_methods_supported: ["S256"],
  token_endpoint_auth_methods_supported: AUTH_METHODS,
  revocation_endpoint_auth_methods_supported: AUTH_METHODS,
  authorization_response_iss_parameter_supported: true,
  client_id_metadata_document_supported: true,
});
