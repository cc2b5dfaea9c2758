import { randomBytes } from "node:crypto";
import { refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import type { Db, Row } from "../storage/schema.js";
import { record } from "./activity.js";
import { hashOf, lockOf, type Person, personOf } from "./callers.js";
import { accountRows, boundChannelRows, deleteOwned, linkRows, sessionRows } from "./repository.js";

export const SESSION_LIFETIME_MS = 30 * 24 * 3_600_000;

/** One browser in which a person is signed in. */
export interface Session {
  hash: string;
  person: Person;
  name: string;
}

export const newSessionSecret = (): string => randomBytes(32).toString("hex");

/** Gives the secret for the browser's cookie. */
export async function insertSession(
  tx: Db,
  accountId: string,
  client: string,
  event: "signed_in" | "signed_in_by_link" | "password_changed",
): Promise<string> {
  const secret = newSessionSecret();
  const now = Date.now();
  await sessionRows.insert(tx, {
    hash: hashOf(secret),
    account_id: accountId,
    client,
    created_at: now,
    expires_at: now + SESSION_LIFETIME_MS,
  });
  await record(tx, accountId, event, client);
  return secret;
}

async function endPushes(
  ...which: Parameters<typeof boundChannelRows.deletePushes>
): Promise<void> {
  const [tx, accountId] = which;
  for (const { label } of await boundChannelRows.deletePushes(...which))
    await record(tx, accountId, "channel_removed", label);
}

/**
 * Whoever knew the old password is signed out, and mailed links and codes end. So does Web Push,
 * except to the browser of `ownSession`. Null leaves no password.
 */
export async function replacePassword(
  tx: Db,
  accountId: string,
  password_hash: string | null,
  ownSession = "",
): Promise<void> {
  await accountRows.update(tx, accountId, { password_hash });
  await deleteOwned(tx, accountId, ["sessions"]);
  await linkRows.deleteMailed(tx, accountId);
  await boundChannelRows.deleteUnverified(tx, accountId);
  await endPushes(tx, accountId, "is distinct from", ownSession);
}

export async function sessionOf({ store }: Relay, secret: string): Promise<Session | undefined> {
  const hash = hashOf(secret);
  const account = await store.read((db) => sessionRows.live(db, hash));
  return (
    account && { hash, person: { ...personOf(account.id), sessionHash: hash }, name: account.name }
  );
}

/** Call it in a write that makes a way in, which would otherwise outlive a reset that it waited for. */
export async function requireSignedIn(tx: Db, { sessionHash }: Person): Promise<void> {
  if (sessionHash && !(await sessionRows.live(tx, sessionHash))) throw refusal("session_ended");
}

export const listSessions = ({ store }: Relay, person: Person): Promise<Row<"sessions">[]> =>
  store.read((db) => sessionRows.of(db, person.accountId));

/** Signs a browser out, and ends Web Push to it even if its sign-in has expired. */
export const endSession = ({ store }: Relay, person: Person, hash: string): Promise<void> =>
  store.write(lockOf(person), async (tx) => {
    await endPushes(tx, person.accountId, "=", hash);
    const ended = await sessionRows.delete(tx, person.accountId, hash);
    if (ended) await record(tx, person.accountId, "signed_out", ended.client);
  });

/** Ends the sign-in of a cookie that is replaced. Its Web Push goes on only for the same account. */
export async function replaceSession(relay: Relay, secret: string, next: string): Promise<void> {
  const hash = hashOf(secret);
  const owner = await relay.store.read((db) => boundChannelRows.ownerOf(db, hash));
  if (!owner) return;
  const session = await sessionOf(relay, next);
  if (session?.person.accountId !== owner) return endSession(relay, personOf(owner), hash);
  await relay.store.write(lockOf(session.person), async (tx) => {
    await boundChannelRows.movePushes(tx, hash, session.hash);
    await sessionRows.delete(tx, owner, hash);
  });
}
