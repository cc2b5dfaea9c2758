import { describeIssues } from "@mcp-cards/core";
import { hideTokens, LIMITS, newId, newToken } from "@mcp-cards/mailbox-protocol";
import OAuth from "@node-oauth/oauth2-server";
import * as z from "zod";
import { hashOf } from "../identity/callers.js";
import type { Source } from "../identity/networks.js";
import { useAllowance } from "../identity/rate-limit.js";
import type { Relay } from "../relay.js";
import { LIFETIMES_MS, OAUTH_LIMITS } from "./limits.js";
import { isUsableRedirect } from "./redirects.js";
import { clientRows } from "./repository.js";
import { SCOPE } from "./resource.js";

export const GRANT_TYPES = ["authorization_code", "refresh_token"];
export const AUTH_METHODS = ["none", "client_secret_basic", "client_secret_post"] as const;

/** A host, as it describes itself. */
export interface HostClient {
  id: string;
  /** A stranger's text, which may be empty. */
  name: string;
  redirectUris: string[];
}

export const oauthError = (name: string, message: string, code = 400): OAuth.OAuthError =>
  new OAuth.OAuthError(message, { name, code });

const asName = (text: string): string =>
  hideTokens(text.replace(/[\p{Cf}\p{Cs}]/gu, "").replace(/[\s\p{Cc}]+/gu, " "))
    .trim()
    .slice(0, LIMITS.nameCharacters)
    .replace(/\p{Cs}$/u, "");

/** What a registration and a metadata document share. Redirects that cannot be used are left out. */
export const ClientMetadata = z.object({
  client_name: z.string().transform(asName).default(""),
  redirect_uris: z
    .array(z.string())
    .max(OAUTH_LIMITS.redirectUris)
    .transform((uris) => uris.filter(isUsableRedirect))
    .refine(
      (uris) => uris.length > 0,
      `needs an https:// URL, or an http:// one on loopback, with no fragment and at most ${OAUTH_LIMITS.uriCharacters} characters`,
    ),
  grant_types: z
    .array(z.string())
    .refine((types) => types.includes("authorization_code"), "must include authorization_code")
    .optional(),
});

const Registration = ClientMetadata.extend({
  token_endpoint_auth_method: z.enum(AUTH_METHODS).default("client_secret_basic"),
});

export const isDocumentUrl = (clientId: string): boolean => /^https?:\/\//.test(clientId);

/** RFC 7591. Anyone may call it, so the oldest clients that nobody approved make room for new ones. */
export async function registerClient(
  { store }: Relay,
  metadata: object,
  { network, isShared }: Source,
): Promise<object> {
  const { data, error } = Registration.safeParse(metadata);
  if (!data) {
    const isRedirect = error.issues.some(({ path }) => path[0] === "redirect_uris");
    const name = isRedirect ? "invalid_redirect_uri" : "invalid_client_metadata";
    throw oauthError(name, `${describeIssues(error)}.`);
  }
  const [id, now] = [newId("client"), Date.now()];
  const secret = data.token_endpoint_auth_method === "none" ? undefined : newToken("agent");
  await store.write({ names: ["registrations"] }, async (tx) => {
    const perMinute = OAUTH_LIMITS.registrationsPerMinute;
    if (network) await useAllowance(tx, `registration:${network}`, perMinute.network);
    if (isShared) await useAllowance(tx, "registration:shared", perMinute.shared);
    await clientRows.trimUnused(tx, store.dialect, OAUTH_LIMITS.unusedClients - 1);
    await clientRows.insert(tx, {
      id,
      name: data.client_name,
      redirect_uris: JSON.stringify(data.redirect_uris),
      secret_hash: secret ? hashOf(secret) : null,
      is_used: 0,
      expires_at: now + LIFETIMES_MS.unusedClient,
    });
  });
  return {
    ...data,
    client_id: id,
    client_id_issued_at: Math.floor(now / 1000),
    ...(secret && { client_secret: secret, client_secret_expires_at: 0 }),
    grant_types: GRANT_TYPES,
    response_types: ["code"],
    scope: SCOPE,
  };
}

export async function registeredClient(
  { store }: Relay,
  id: string,
): Promise<(HostClient & { secretHash: string | null }) | undefined> {
  const row = /^\w+$/.test(id) ? await store.read((db) => clientRows.byId(db, id)) : undefined;
  return (
    row && {
      id,
      name: row.name,
      redirectUris: JSON.parse(row.redirect_uris),
      secretHash: row.secret_hash,
    }
  );
}

/** A client with a metadata document is public. Only the consent page fetches that document. */
export async function isAuthentic(relay: Relay, id: string, secret = ""): Promise<boolean> {
  if (isDocumentUrl(id)) return true;
  const client = await registeredClient(relay, id);
  return client !== undefined && [null, hashOf(secret)].includes(client.secretHash);
}
