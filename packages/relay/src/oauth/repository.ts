import { sql, type Updateable } from "kysely";
import type { Dialect } from "../storage/migrations/dialect.js";
import { preparedLookup } from "../storage/prepared.js";
import type { Done } from "../storage/queries.js";
import type { Db, Row, Tables } from "../storage/schema.js";

export type Code = Row<"oauth_codes">;
export type Connection = Row<"oauth_connections">;

export const clientRows = {
  insert: (tx: Db, client: Row<"oauth_clients">): Done =>
    tx.insertInto("oauth_clients").values(client).execute(),
  byId: (db: Db, id: string): Promise<Row<"oauth_clients"> | undefined> =>
    db.selectFrom("oauth_clients").selectAll().where("id", "=", id).executeTakeFirst(),
  markUsed: (tx: Db, id: string, expires_at: number): Done =>
    tx.updateTable("oauth_clients").set({ is_used: 1, expires_at }).where("id", "=", id).execute(),
  /** Keeps the newest `count` of those that nobody has approved. */
  trimUnused: (tx: Db, { skipLocked }: Dialect, count: number): Done =>
    sql`delete from oauth_clients where id in (
      select id from oauth_clients where is_used = 0 and expires_at <= (
        select expires_at from oauth_clients where is_used = 0
        order by expires_at desc limit 1 offset ${count}) ${skipLocked})`.execute(tx),
};

export const codeRows = {
  insert: (tx: Db, code: Code): Done => tx.insertInto("oauth_codes").values(code).execute(),
  byHash: (db: Db, hash: string): Promise<Code | undefined> =>
    db.selectFrom("oauth_codes").selectAll().where("hash", "=", hash).executeTakeFirst(),
  byRequest: (db: Db, accountId: string, requestHash: string): Promise<Code | undefined> =>
    db
      .selectFrom("oauth_codes")
      .selectAll()
      .where("account_id", "=", accountId)
      .where("request_hash", "=", requestHash)
      .executeTakeFirst(),
  redeem: (tx: Db, hash: string, grant_id: string): Done =>
    tx.updateTable("oauth_codes").set({ grant_id }).where("hash", "=", hash).execute(),
  delete: (tx: Db, hash: string): Done =>
    tx.deleteFrom("oauth_codes").where("hash", "=", hash).execute(),
};

export const connectionRows = {
  insert: (tx: Db, connection: Connection): Done =>
    tx.insertInto("oauth_connections").values(connection).execute(),
  by: (db: Db, by: "grant_id" | "family_hash", value: string): Promise<Connection | undefined> =>
    db.selectFrom("oauth_connections").selectAll().where(by, "=", value).executeTakeFirst(),
  /** Those whose grant is revoked, or that were last refreshed before `idleSince`. */
  ended: (db: Db, idleSince: number): Promise<Connection[]> =>
    db
      .selectFrom("oauth_connections")
      .innerJoin("grants", "grants.id", "grant_id")
      .selectAll("oauth_connections")
      .where((is) => is.or([is("revoked_at", "is not", null), is("rotated_at", "<", idleSince)]))
      .execute(),
  update: (tx: Db, grantId: string, values: Updateable<Tables["oauth_connections"]>): Done =>
    tx.updateTable("oauth_connections").set(values).where("grant_id", "=", grantId).execute(),
  /** Its access tokens go with it. */
  delete: (tx: Db, grantId: string): Done =>
    tx.deleteFrom("oauth_connections").where("grant_id", "=", grantId).execute(),
};

export const accessRows = {
  insert: (tx: Db, token: Row<"oauth_access_tokens">): Done =>
    tx.insertInto("oauth_access_tokens").values(token).execute(),
  byHash: preparedLookup((db, { hash }: { hash: string }) =>
    db.selectFrom("oauth_access_tokens").selectAll().where("hash", "=", hash),
  ),
  /** Keeps a grant's newest `count`, and none that has expired. */
  trim: (tx: Db, grantId: string, count: number): Done =>
    sql`delete from oauth_access_tokens where grant_id = ${grantId} and hash not in (
      select hash from oauth_access_tokens where grant_id = ${grantId} and expires_at > ${Date.now()}
      order by expires_at desc limit ${count})`.execute(tx),
  delete: (tx: Db, hash: string): Done =>
    tx.deleteFrom("oauth_access_tokens").where("hash", "=", hash).execute(),
};

export async function deleteOAuthOf(tx: Db, accountId: string): Promise<void> {
  for (const table of ["oauth_codes", "oauth_connections"] as const)
    await tx.deleteFrom(table).where("account_id", "=", accountId).execute();
}

/** It passes over rows that are in use, so it needs no account's lock and waits for none. */
export async function deleteExpiredOAuth(
  tx: Db,
  { skipLocked }: Dialect,
  codesBefore: number,
): Promise<void> {
  await sql`delete from oauth_codes where hash in (
    select hash from oauth_codes where expires_at < ${codesBefore} ${skipLocked})`.execute(tx);
  await sql`delete from oauth_clients where id in (
    select id from oauth_clients where expires_at < ${Date.now()}
    and id not in (select client_id from oauth_connections) ${skipLocked})`.execute(tx);
}
