import { newToken } from "@mcp-cards/mailbox-protocol";
import { activeName } from "../identity/accounts.js";
import { record } from "../identity/activity.js";
import { agentOf, liveGrant } from "../identity/agent-access.js";
import { type Agent, hashOf, personOf } from "../identity/callers.js";
import {
  insertGrant,
  parseSendSetting,
  requireRoomForGrant,
  revokeGrant,
} from "../identity/grants.js";
import { grantRows, sessionRows } from "../identity/repository.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { LIFETIMES_MS, OAUTH_LIMITS } from "./limits.js";
import {
  accessRows,
  type Code,
  type Connection,
  codeRows,
  connectionRows,
  deleteExpiredOAuth,
} from "./repository.js";
import { familyHashOf, rotate, startChain } from "./rotation.js";

// A connection is a grant's OAuth tokens. They work only while the grant does, so whatever ends or
// suspends a grant needs to know nothing of them.

export interface Tokens {
  accessToken: string;
  accessTokenExpiresAt: Date;
  refreshToken: string;
}

/** A refusal is returned, since throwing it would undo the revocation that may come with it. */
export type Issued = Tokens | { refused: string };

async function issue(tx: Db, grant_id: string, refreshToken: string): Promise<Tokens> {
  const accessToken = newToken("agent");
  const expires_at = Date.now() + LIFETIMES_MS.accessToken;
  await accessRows.trim(tx, grant_id, OAUTH_LIMITS.accessTokensPerGrant - 1);
  await accessRows.insert(tx, { hash: hashOf(accessToken), grant_id, expires_at });
  return { accessToken, accessTokenExpiresAt: new Date(expires_at), refreshToken };
}

async function end(tx: Db, grantId: string, why?: "host_copied" | "host_idle"): Promise<void> {
  const grant = await grantRows.by(tx, "id", grantId);
  if (grant) await revokeGrant(tx, grant, why);
  await connectionRows.delete(tx, grantId);
}

/** Call it once the client and its verifier have been checked against the code. */
export const redeemCode = ({ store }: Relay, { hash, account_id }: Code): Promise<Issued> =>
  store.write({ accounts: [account_id] }, async (tx) => {
    const code = await codeRows.byHash(tx, hash);
    if (code?.grant_id) {
      await end(tx, code.grant_id, "host_copied");
      return { refused: "The code was used before, so what it gave is revoked." };
    }
    if (!code || !(await sessionRows.live(tx, code.session_hash)))
      return { refused: "The code was withdrawn, or its person signed out." };
    const person = personOf(account_id);
    await requireRoomForGrant(tx, person);
    const grant_id = await insertGrant(tx, person, {
      // No agent token carries this grant.
      hash: hashOf(newToken("agent")),
      name: code.name,
      setting: parseSendSetting(code.setting),
      origin: "oauth",
    });
    await record(tx, account_id, "host_connected", code.name);
    await codeRows.redeem(tx, hash, grant_id);
    const { token, chain } = startChain(Date.now());
    const owner = { grant_id, account_id, client_id: code.client_id };
    await connectionRows.insert(tx, { ...owner, family_hash: familyHashOf(token), ...chain });
    return issue(tx, grant_id, token);
  });

/** The connection that `refreshToken` belongs to, or once did. */
export const connectionOf = (db: Db, refreshToken: string): Promise<Connection | undefined> =>
  connectionRows.by(db, "family_hash", familyHashOf(refreshToken));

export const refresh = (
  { store }: Relay,
  { grant_id, account_id }: Connection,
  refreshToken: string,
): Promise<Issued> =>
  store.write({ accounts: [account_id] }, async (tx) => {
    const connection = await connectionOf(tx, refreshToken);
    const grant = await grantRows.by(tx, "id", grant_id);
    if (!connection || grant?.revoked_at !== null) return { refused: "The grant was revoked." };
    if (!(await activeName(tx, account_id))) return { refused: "The account is disabled." };
    const next = rotate(connection, refreshToken, Date.now());
    if (!next) {
      await end(tx, grant_id, "host_copied");
      return { refused: "The refresh token was replaced before, so its grant is revoked." };
    }
    if (next.chain !== connection) await connectionRows.update(tx, grant_id, next.chain);
    return issue(tx, grant_id, next.token);
  });

/** RFC 7009. A refresh token takes its grant with it. One that is not this client's is ignored. */
export async function revokeToken(
  { store }: Relay,
  clientId: string,
  token: string,
): Promise<void> {
  const access = await store.read((db) => accessRows.byHash(db, { hash: hashOf(token) }));
  const connection = await store.read((db) =>
    access ? connectionRows.by(db, "grant_id", access.grant_id) : connectionOf(db, token),
  );
  if (connection?.client_id !== clientId) return;
  await store.write({ accounts: [connection.account_id] }, (tx) =>
    access ? accessRows.delete(tx, access.hash) : end(tx, connection.grant_id),
  );
}

/** Undefined unless `token` is a live access token. Only /mcp asks, which binds them to it. */
export async function accessHolder(
  relay: Relay,
  token: string | undefined,
): Promise<Agent | undefined> {
  if (!token) return undefined;
  const grant = await relay.store.read(async (db) => {
    const access = await accessRows.byHash(db, { hash: hashOf(token) });
    return access && access.expires_at > Date.now()
      ? liveGrant(db, "id", access.grant_id)
      : undefined;
  });
  return grant && agentOf(relay, grant);
}

/** Revokes the grants whose refresh token has expired, and forgets what can no longer be used. */
export async function sweepOAuth({ store }: Relay): Promise<void> {
  const idleSince = Date.now() - LIFETIMES_MS.refreshToken;
  for (const ended of await store.read((db) => connectionRows.ended(db, idleSince)))
    await store.write({ accounts: [ended.account_id] }, async (tx) => {
      const current = await connectionRows.by(tx, "grant_id", ended.grant_id);
      if (current?.rotated_at === ended.rotated_at) await end(tx, ended.grant_id, "host_idle");
    });
  const codesBefore = Date.now() - LIFETIMES_MS.codeRecord;
  await store.write({}, (tx) => deleteExpiredOAuth(tx, store.dialect, codesBefore));
}
