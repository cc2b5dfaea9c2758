import { nameKey } from "@mcp-cards/mailbox-protocol";
import { type Insertable, sql, type Updateable } from "kysely";
import type { Dialect } from "../storage/migrations/dialect.js";
import { type Lookup, preparedLookup, preparedWrite } from "../storage/prepared.js";
import { changes, type Done, exists } from "../storage/queries.js";
import type { Db, LinkPurpose, Row, Tables } from "../storage/schema.js";

export type Account = Row<"accounts">;
export type Grant = Row<"grants">;
export type Pairing = Row<"pairings">;
export type ActivityEntry = Row<"activity">;

export interface LiveGrant
  extends Pick<Grant, "id" | "account_id" | "name" | "setting" | "marked_at" | "last_used_at"> {
  account_name: string;
}

export interface LiveLink extends Pick<Row<"links">, "account_id" | "label" | "swaps_addresses"> {
  /** The name of the link's account. */
  name: string | null;
}

export const accountRows = {
  /** False if the name is taken. */
  insert: (tx: Db, account: Insertable<Tables["accounts"]>): Promise<boolean> =>
    changes(
      tx
        .insertInto("accounts")
        .values(account)
        .onConflict((conflict) => conflict.doNothing()),
    ),
  byId: (db: Db, id: string): Promise<Account | undefined> =>
    db.selectFrom("accounts").selectAll().where("id", "=", id).executeTakeFirst(),
  /** A deleted account is not found. */
  byName: (db: Db, name: string): Promise<Account | undefined> =>
    db
      .selectFrom("accounts")
      .selectAll()
      .where("name_key", "=", nameKey(name))
      .where("deleted_at", "is", null)
      .executeTakeFirst(),
  withDeleted: (db: Db): Promise<Account[]> =>
    db.selectFrom("accounts").selectAll().orderBy("name_key").execute(),
  async totals(db: Db): Promise<Record<"accounts" | "open_cards" | "unread_cards", number>> {
    const row = await db
      .selectFrom("accounts")
      .select(({ fn }) => [
        fn.countAll().as("accounts"),
        fn.sum("open_cards").as("open"),
        fn.sum("unread_cards").as("unread"),
      ])
      .where("deleted_at", "is", null)
      .executeTakeFirstOrThrow();
    return {
      accounts: Number(row.accounts),
      open_cards: Number(row.open),
      unread_cards: Number(row.unread),
    };
  },
  update: (tx: Db, id: string, values: Updateable<Tables["accounts"]>): Done =>
    tx.updateTable("accounts").set(values).where("id", "=", id).execute(),
};

/** Every table of ways into an account. */
const CREDENTIALS = ["grants", "links", "sessions", "pairings", "notice_channels"] as const;

/** Deletes an account's rows of these tables, or of all its credentials and its activity. */
export async function deleteOwned(
  tx: Db,
  accountId: string,
  tables: readonly ((typeof CREDENTIALS)[number] | "activity")[] = [...CREDENTIALS, "activity"],
): Promise<void> {
  for (const table of tables)
    await tx.deleteFrom(table).where("account_id", "=", accountId).execute();
}

const liveGrantBy = (column: "id" | "hash"): Lookup<{ value: string }, LiveGrant> =>
  preparedLookup((db, { value }) =>
    db
      .selectFrom("grants")
      .innerJoin("accounts", "accounts.id", "grants.account_id")
      .select(["grants.id", "grants.name", "account_id", "setting", "marked_at", "last_used_at"])
      .select("accounts.name as account_name")
      .where(`grants.${column}`, "=", value)
      .where("revoked_at", "is", null)
      .where("disabled_at", "is", null),
  );

export const grantRows = {
  live: { id: liveGrantBy("id"), hash: liveGrantBy("hash") },
  insert: (tx: Db, grant: Insertable<Tables["grants"]>): Done =>
    tx.insertInto("grants").values(grant).execute(),
  by: (db: Db, column: "id" | "hash", value: string): Promise<Grant | undefined> =>
    db.selectFrom("grants").selectAll().where(column, "=", value).executeTakeFirst(),
  of: (db: Db, accountId: string): Promise<Grant[]> =>
    db
      .selectFrom("grants")
      .selectAll()
      .where("account_id", "=", accountId)
      .orderBy("created_at", "desc")
      .execute(),
  update: (tx: Db, id: string, values: Updateable<Tables["grants"]>): Done =>
    tx.updateTable("grants").set(values).where("id", "=", id).execute(),
};

export const sessionRows = {
  insert: (tx: Db, session: Row<"sessions">): Done =>
    tx.insertInto("sessions").values(session).execute(),
  live: (db: Db, hash: string): Promise<Pick<Account, "id" | "name"> | undefined> =>
    db
      .selectFrom("sessions")
      .innerJoin("accounts", "accounts.id", "sessions.account_id")
      .select(["id", "name"])
      .where("hash", "=", hash)
      .where("expires_at", ">", Date.now())
      .where("disabled_at", "is", null)
      .executeTakeFirst(),
  of: (db: Db, accountId: string): Promise<Row<"sessions">[]> =>
    db
      .selectFrom("sessions")
      .selectAll()
      .where("account_id", "=", accountId)
      .where("expires_at", ">", Date.now())
      .orderBy("created_at", "desc")
      .execute(),
  delete: (tx: Db, accountId: string, hash: string): Promise<Row<"sessions"> | undefined> =>
    tx
      .deleteFrom("sessions")
      .where("hash", "=", hash)
      .where("account_id", "=", accountId)
      .returningAll()
      .executeTakeFirst(),
};

/** The notice channels that end with a sign-in or a password. */
export const boundChannelRows = {
  /** Whose sign-in this is or was, while it or its Web Push remains. */
  async ownerOf(db: Db, hash: string): Promise<string | undefined> {
    const owners = db
      .selectFrom("sessions")
      .select("account_id")
      .where("hash", "=", hash)
      .union(
        db.selectFrom("notice_channels").select("account_id").where("session_hash", "=", hash),
      );
    return (await owners.executeTakeFirst())?.account_id;
  },
  movePushes: (tx: Db, from: string, to: string): Done =>
    tx
      .updateTable("notice_channels")
      .set({ session_hash: to })
      .where("session_hash", "=", from)
      .execute(),
  deletePushes: (
    tx: Db,
    accountId: string,
    is: "=" | "is distinct from",
    sessionHash: string,
  ): Promise<{ label: string }[]> =>
    tx
      .deleteFrom("notice_channels")
      .where("account_id", "=", accountId)
      .where("kind", "=", "push")
      .where("session_hash", is, sessionHash)
      .returning("label")
      .execute(),
  deleteUnverified: (tx: Db, accountId: string): Done =>
    tx
      .deleteFrom("notice_channels")
      .where("account_id", "=", accountId)
      .where("code_hash", "is not", null)
      .execute(),
};

export const linkRows = {
  insert: (tx: Db, link: Insertable<Tables["links"]>): Done =>
    tx.insertInto("links").values(link).execute(),
  live: (db: Db, purpose: LinkPurpose, hash: string): Promise<LiveLink | undefined> =>
    db
      .selectFrom("links")
      .leftJoin("accounts", "accounts.id", "links.account_id")
      .select(["account_id", "name", "label", "swaps_addresses"])
      .where("hash", "=", hash)
      .where("purpose", "=", purpose)
      .where("expires_at", ">", Date.now())
      .where("disabled_at", "is", null)
      .executeTakeFirst(),
  invitationsOf: (db: Db, accountId: string): Promise<Row<"links">[]> =>
    db
      .selectFrom("links")
      .selectAll()
      .where("account_id", "=", accountId)
      .where("purpose", "=", "invitation")
      .where("expires_at", ">", Date.now())
      .orderBy("expires_at", "desc")
      .execute(),
  delete: (tx: Db, by: "hash" | "purpose", value: string): Done =>
    tx.deleteFrom("links").where(by, "=", value).execute(),
  /** The links that were mailed to reset a password: the only sign-in links with a label. */
  deleteMailed: (tx: Db, accountId: string): Done =>
    tx
      .deleteFrom("links")
      .where("account_id", "=", accountId)
      .where("purpose", "=", "sign-in")
      .where("label", "is not", null)
      .execute(),
};

export const pairingRows = {
  insert: (tx: Db, pairing: Insertable<Tables["pairings"]>): Done =>
    tx.insertInto("pairings").values(pairing).execute(),
  live: (db: Db, by: "code_hash" | "token_hash", hash: string): Promise<Pairing | undefined> =>
    db
      .selectFrom("pairings")
      .selectAll()
      .where(by, "=", hash)
      .where("expires_at", ">", Date.now())
      .executeTakeFirst(),
  update: (tx: Db, tokenHash: string, values: Updateable<Tables["pairings"]>): Done =>
    tx.updateTable("pairings").set(values).where("token_hash", "=", tokenHash).execute(),
  delete: (tx: Db, tokenHash: string): Promise<boolean> =>
    changes(tx.deleteFrom("pairings").where("token_hash", "=", tokenHash)),
};

export const activityRows = {
  latest: preparedLookup((db, { account_id }: Pick<ActivityEntry, "account_id">) =>
    db
      .selectFrom("activity")
      .select(["number", "event"])
      .where("account_id", "=", account_id)
      .orderBy("number", "desc")
      .limit(sql.lit(1)),
  ),
  insert: preparedWrite((tx, { account_id, number, event, detail, created_at }: ActivityEntry) =>
    tx.insertInto("activity").values({ account_id, number, event, detail, created_at }),
  ),
  deleteUpTo: preparedWrite(
    (tx, { account_id, number }: Pick<ActivityEntry, "account_id" | "number">) =>
      tx.deleteFrom("activity").where("account_id", "=", account_id).where("number", "<=", number),
  ),
  /** Newest first. */
  of(db: Db, accountId: string, limit: number, before?: number): Promise<ActivityEntry[]> {
    const entries = db
      .selectFrom("activity")
      .selectAll()
      .where("account_id", "=", accountId)
      .orderBy("number", "desc")
      .limit(limit);
    return (before ? entries.where("number", "<", before) : entries).execute();
  },
  has: (db: Db, name: string, events: string[], detail: string): Promise<boolean> =>
    exists(
      db
        .selectFrom("activity")
        .innerJoin("accounts", "accounts.id", "activity.account_id")
        .select("number")
        .where("name_key", "=", nameKey(name))
        .where("event", "in", events)
        .where("detail", "=", detail),
    ),
};

export const rateRows = {
  /** Counts one use, unless the window that ends after `now` has had `perMinute`. */
  use: preparedWrite(
    (
      tx,
      { key, perMinute, now, end }: { key: string; perMinute: number; now: number; end: number },
    ) => {
      const isOver = sql`rate_windows.ends_at <= ${now}`;
      return tx
        .insertInto("rate_windows")
        .values({ key, ends_at: end, used: 1 })
        .onConflict((conflict) =>
          conflict
            .column("key")
            .doUpdateSet({
              used: sql`case when ${isOver} then 1 else rate_windows.used + 1 end`,
              ends_at: sql`case when ${isOver} then excluded.ends_at else rate_windows.ends_at end`,
            })
            .where(sql<boolean>`${isOver} or rate_windows.used < ${perMinute}`),
        );
    },
  ),
  byKey: (db: Db, key: string): Promise<Row<"rate_windows">> =>
    db.selectFrom("rate_windows").selectAll().where("key", "=", key).executeTakeFirstOrThrow(),
  delete: (tx: Db, key: string): Done =>
    tx.deleteFrom("rate_windows").where("key", "=", key).execute(),
};

export const approvalRows = {
  /** False if it was spent already. */
  spend: (tx: Db, id: string, keep_until: number): Promise<boolean> =>
    changes(
      tx
        .insertInto("spent_approvals")
        .values({ id, keep_until })
        .onConflict((conflict) => conflict.doNothing()),
    ),
};

export const formRows = {
  /** False if the form was posted before. */
  claim: (tx: Db, row: Row<"form_results">): Promise<boolean> =>
    changes(
      tx
        .insertInto("form_results")
        .values(row)
        .onConflict((conflict) => conflict.doNothing()),
    ),
  byId: (db: Db, id: string): Promise<Row<"form_results"> | undefined> =>
    db.selectFrom("form_results").selectAll().where("id", "=", id).executeTakeFirst(),
  hasLater: (db: Db, { account_id, created_at }: Row<"form_results">): Promise<boolean> =>
    exists(
      db
        .selectFrom("form_results")
        .select("id")
        .where("account_id", "=", account_id)
        .where("created_at", ">", created_at),
    ),
  finish: (tx: Db, id: string, sealed: string): Done =>
    tx.updateTable("form_results").set({ sealed }).where("id", "=", id).execute(),
  delete: (tx: Db, id: string): Done =>
    tx.deleteFrom("form_results").where("id", "=", id).execute(),
};

const EXPIRING = [
  ["rate_windows", "key", "ends_at"],
  ["spent_approvals", "id", "keep_until"],
  ["links", "hash", "expires_at"],
  ["sessions", "hash", "expires_at"],
  ["pairings", "code_hash", "expires_at"],
  ["form_results", "id", "expires_at"],
] as const;

/** It passes over rows that are in use, so it needs no account's lock and waits for none. */
export async function deleteExpired(tx: Db, { skipLocked }: Dialect): Promise<void> {
  for (const [table, key, end] of EXPIRING) {
    await sql`delete from ${sql.id(table)} where ${sql.id(key)} in (
      select ${sql.id(key)} from ${sql.id(table)} where ${sql.id(end)} < ${Date.now()} ${skipLocked})`.execute(
      tx,
    );
  }
}
