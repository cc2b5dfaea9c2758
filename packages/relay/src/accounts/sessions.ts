import { randomBytes } from "node:crypto";
import type { Relay } from "../relay.js";
import type { Db, Row } from "../storage/schema.js";
import { record } from "./activity.js";
import { hashOf, type Person, personOf } from "./callers.js";

export const SESSION_LIFETIME_MS = 30 * 24 * 3_600_000;

/** One browser in which a person is signed in. */
export interface Session {
  hash: string;
  person: Person;
  name: string;
  unread: number;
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
  await tx
    .deleteFrom("sessions")
    .where("account_id", "=", accountId)
    .where("expires_at", "<", now)
    .execute();
  await tx
    .insertInto("sessions")
    .values({
      hash: hashOf(secret),
      account_id: accountId,
      client,
      created_at: now,
      expires_at: now + SESSION_LIFETIME_MS,
    })
    .execute();
  await record(tx, accountId, event, client);
  return secret;
}

export async function sessionOf({ store }: Relay, secret: string): Promise<Session | undefined> {
  const row = await store.read((db) =>
    db
      .selectFrom("sessions")
      .innerJoin("accounts", "accounts.id", "sessions.account_id")
      .select(["hash", "id", "name", "unread_cards"])
      .where("hash", "=", hashOf(secret))
      .where("expires_at", ">", Date.now())
      .where("disabled_at", "is", null)
      .executeTakeFirst(),
  );
  return (
    row && { hash: row.hash, person: personOf(row.id), name: row.name, unread: row.unread_cards }
  );
}

export function listSessions({ store }: Relay, person: Person): Promise<Row<"sessions">[]> {
  return store.read((db) =>
    db
      .selectFrom("sessions")
      .selectAll()
      .where("account_id", "=", person.accountId)
      .where("expires_at", ">", Date.now())
      .orderBy("created_at", "desc")
      .execute(),
  );
}

export function endSession({ store }: Relay, { accountId }: Person, hash: string): Promise<void> {
  return store.write(async (tx) => {
    const ended = await tx
      .deleteFrom("sessions")
      .where("hash", "=", hash)
      .where("account_id", "=", accountId)
      .returning("client")
      .executeTakeFirst();
    if (ended) await record(tx, accountId, "signed_out", ended.client);
  });
}

/** Whoever knew the old password is signed out. Null leaves the account without one. */
export async function replacePassword(
  tx: Db,
  accountId: string,
  password_hash: string | null,
): Promise<void> {
  await tx.updateTable("accounts").set({ password_hash }).where("id", "=", accountId).execute();
  await tx.deleteFrom("sessions").where("account_id", "=", accountId).execute();
}
