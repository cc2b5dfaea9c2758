import OAuth from "@node-oauth/oauth2-server";
import { hashOf } from "../identity/callers.js";
import type { Relay } from "../relay.js";
import { GRANT_TYPES, isAuthentic, oauthError } from "./clients.js";
import { connectionOf, type Issued, redeemCode, refresh, revokeToken } from "./connections.js";
import { LIFETIMES_MS } from "./limits.js";
import { codeRows } from "./repository.js";
import { hasRepeats, resourceFault } from "./requests.js";
import { SCOPE } from "./resource.js";

/** A form that a host posted. */
export interface Posted {
  headers: Record<string, string | string[] | undefined>;
  form: URLSearchParams;
}

type Model = OAuth.AuthorizationCodeModel & OAuth.RefreshTokenModel;

/** The library's "user" is what it hands back to `saveToken` once its checks have passed. */
interface Spendable {
  spend(): Promise<Issued>;
}

/**
 * The library would spend the old secret and save the new ones in two steps. Here `saveToken` does
 * both in one write, so that a failure between them cannot leave a host with neither.
 */
function modelFor(
  relay: Relay,
  form: URLSearchParams,
): Omit<Model, "getAccessToken" | "saveAuthorizationCode"> {
  const clientWith = (id: string): OAuth.Client => ({ id, grants: GRANT_TYPES });
  return {
    getClient: async (id, secret) => (await isAuthentic(relay, id, secret)) && clientWith(id),
    async getAuthorizationCode(authorizationCode) {
      const code = await relay.store.read((db) => codeRows.byHash(db, hashOf(authorizationCode)));
      return (
        code && {
          authorizationCode,
          expiresAt: new Date(code.expires_at),
          // OAuth 2.1 lets a client leave it out, since PKCE does its work.
          redirectUri: form.get("redirect_uri") ? code.redirect_uri : "",
          codeChallenge: code.challenge,
          codeChallengeMethod: "S256",
          client: clientWith(code.client_id),
          user: { spend: () => redeemCode(relay, code) } satisfies Spendable,
        }
      );
    },
    async getRefreshToken(refreshToken) {
      const connection = await relay.store.read((db) => connectionOf(db, refreshToken));
      return (
        connection && {
          refreshToken,
          refreshTokenExpiresAt: new Date(connection.rotated_at + LIFETIMES_MS.refreshToken),
          client: clientWith(connection.client_id),
          user: { spend: () => refresh(relay, connection, refreshToken) } satisfies Spendable,
        }
      );
    },
    revokeAuthorizationCode: async () => true,
    revokeToken: async () => true,
    async saveToken(_proposed, client, user) {
      const issued = await (user as Spendable).spend();
      if ("refused" in issued)
        throw oauthError("invalid_grant", `${issued.refused} Sign in again.`);
      return { ...issued, scope: [SCOPE], client, user };
    },
  };
}

function requireNoRepeats(form: URLSearchParams): void {
  if (hasRepeats(form)) throw oauthError("invalid_request", "A parameter is repeated.");
}

/** The token response, for a code or a refresh token. */
export async function exchange(relay: Relay, { headers, form }: Posted): Promise<object> {
  requireNoRepeats(form);
  const fault = resourceFault(relay, form);
  if (fault) throw oauthError(fault.error, fault.error_description);
  // Hosts ask for scopes such as offline_access unbidden. The reply says which one they have.
  const { scope: _scope, ...body } = Object.fromEntries(form);
  const server = new OAuth({
    model: modelFor(relay, form) as Model,
    requirePKCE: true,
    // Public clients have no secret. `getClient` demands it of those that do.
    requireClientAuthentication: Object.fromEntries(GRANT_TYPES.map((type) => [type, false])),
  });
  const response = new OAuth.Response();
  await server
    .token(new OAuth.Request({ method: "POST", headers, query: {}, body }), response)
    .catch((error: OAuth.OAuthError) => {
      throw (error instanceof OAuth.ServerError && error.inner) || error;
    });
  return response.body;
}

function credentialsIn({ headers, form }: Posted): [id: string, secret: string] {
  const basic = /^Basic +(\S+)/i.exec(String(headers.authorization))?.[1];
  const [id, secret] = basic
    ? Buffer.from(basic, "base64").toString().split(":")
    : [form.get("client_id"), form.get("client_secret")];
  return [id ?? "", secret ?? ""];
}

/** The library has no revocation endpoint. */
export async function revoke(relay: Relay, posted: Posted): Promise<void> {
  requireNoRepeats(posted.form);
  const [id, secret] = credentialsIn(posted);
  if (!(await isAuthentic(relay, id, secret))) {
    const status = posted.headers.authorization ? 401 : 400;
    throw oauthError("invalid_client", "The client is unknown, or its secret is wrong.", status);
  }
  const token = posted.form.get("token");
  if (!token) throw oauthError("invalid_request", "Missing parameter: `token`");
  await revokeToken(relay, id, token);
}
