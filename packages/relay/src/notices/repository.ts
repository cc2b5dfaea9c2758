import { type SelectQueryBuilder, sql, type Updateable } from "kysely";
import { type Card, DELIVERED, OPEN } from "../mail/repository.js";
import type { Dialect } from "../storage/migrations/dialect.js";
import { type Done, exists } from "../storage/queries.js";
import type { Db, Row, Tables } from "../storage/schema.js";
import type { NoticeJob } from "../storage/tables/notices.js";

export type Channel = Row<"notice_channels">;
export type ChannelChange = Updateable<Tables["notice_channels"]>;
export type Reminder = Row<"notice_reminders">;
export type PushKey = Row<"push_keys">;

const ROWS_PER_INSERT = 200;

export const channelRows = {
  insert: (tx: Db, channel: Channel): Done =>
    tx.insertInto("notice_channels").values(channel).execute(),
  byId: (db: Db, id: string): Promise<Channel | undefined> =>
    db.selectFrom("notice_channels").selectAll().where("id", "=", id).executeTakeFirst(),
  /** Oldest first. */
  of: (db: Db, accountIds: string[]): Promise<Channel[]> =>
    db
      .selectFrom("notice_channels")
      .selectAll()
      .where("account_id", "in", accountIds)
      .orderBy("created_at")
      .orderBy("id")
      .execute(),
  all: (db: Db): Promise<Channel[]> => db.selectFrom("notice_channels").selectAll().execute(),
  verifiedAt: (db: Db, addressHash: string): Promise<Channel[]> =>
    db
      .selectFrom("notice_channels")
      .selectAll()
      .where("target_hash", "=", addressHash)
      .where("kind", "=", "email")
      .where("code_hash", "is", null)
      .execute(),
  update: (tx: Db, id: string, values: ChannelChange): Done =>
    tx.updateTable("notice_channels").set(values).where("id", "=", id).execute(),
  delete: (tx: Db, id: string): Done =>
    tx.deleteFrom("notice_channels").where("id", "=", id).execute(),
};

export async function deleteNoticesOf(tx: Db, accountId: string): Promise<void> {
  await tx.deleteFrom("notice_channels").where("account_id", "=", accountId).execute();
}

export const reminderRows = {
  async insert(tx: Db, reminders: Reminder[]): Promise<void> {
    for (let start = 0; start < reminders.length; start += ROWS_PER_INSERT)
      await tx
        .insertInto("notice_reminders")
        .values(reminders.slice(start, start + ROWS_PER_INSERT))
        .onConflict((conflict) => conflict.doNothing())
        .execute();
  },
  all: (db: Db): Promise<Reminder[]> => db.selectFrom("notice_reminders").selectAll().execute(),
  async nextAt(db: Db, channelId: string): Promise<number | undefined> {
    const next = db
      .selectFrom("notice_reminders")
      .select("remind_at")
      .where("channel_id", "=", channelId)
      .orderBy("remind_at")
      .limit(1);
    return (await next.executeTakeFirst())?.remind_at;
  },
  deleteUpTo: (tx: Db, channelId: string, time: number): Done =>
    tx
      .deleteFrom("notice_reminders")
      .where("channel_id", "=", channelId)
      .where("remind_at", "<=", time)
      .execute(),
  deleteAfter: (tx: Db, channelId: string, time: number): Done =>
    tx
      .deleteFrom("notice_reminders")
      .where("channel_id", "=", channelId)
      .where("remind_at", ">", time)
      .execute(),
  /** Those of deleted cards. It passes over rows that are in use, so it needs no account's lock. */
  deleteOrphans: (tx: Db, { skipLocked }: Dialect): Done =>
    sql`delete from notice_reminders where (channel_id, remind_at, card_id) in (
      select channel_id, remind_at, card_id from notice_reminders
      where not exists (select 1 from envelopes where id = card_id) ${skipLocked})`.execute(tx),
};

export const pushKeyRows = {
  one: (db: Db): Promise<PushKey | undefined> =>
    db.selectFrom("push_keys").selectAll().executeTakeFirst(),
  insert: (tx: Db, key: PushKey): Done => tx.insertInto("push_keys").values(key).execute(),
};

const SUMMARY_COLUMNS = [
  "seq",
  "id",
  "sender_id",
  "sender_name",
  "title",
  "due",
  "sent_at",
  "state",
] as const;

/** What a notice needs to know of a card. */
export type CardSummary = Pick<Card, (typeof SUMMARY_COLUMNS)[number]>;

const summaries = (db: Db): SelectQueryBuilder<Tables, "envelopes" | "deliveries", CardSummary> =>
  db
    .selectFrom("envelopes")
    .innerJoin("deliveries", "envelope_seq", "envelopes.seq")
    .select(SUMMARY_COLUMNS);

// An account's cards are stored under its lock, so they commit in the order of `seq`, and a cursor
// passes none over.
export const summaryRows = {
  async lastSeq(db: Db): Promise<number> {
    const last = db.selectFrom("envelopes").select("seq").orderBy("seq", "desc").limit(1);
    return (await last.executeTakeFirst())?.seq ?? 0;
  },
  receivedAfter: (db: Db, accountId: string, seq: number): Promise<CardSummary[]> =>
    summaries(db)
      .where("recipient_id", "=", accountId)
      .where("state", "in", DELIVERED)
      .where("envelope_seq", ">", seq)
      .orderBy("envelope_seq")
      .execute(),
  heldAfter: (db: Db, accountId: string, seq: number): Promise<CardSummary[]> =>
    summaries(db)
      .where("sender_id", "=", accountId)
      .where("is_held", "=", sql.lit(1))
      .where("seq", ">", seq)
      .orderBy("seq")
      .execute(),
  openWithDue: (db: Db, accountId: string): Promise<CardSummary[]> =>
    summaries(db)
      .where("recipient_id", "=", accountId)
      .where("state", "in", OPEN)
      .where("due", "is not", null)
      .execute(),
  /** The open cards whose reminders the channel has reached by `time`. */
  remindedBy: (db: Db, channelId: string, time: number): Promise<CardSummary[]> =>
    summaries(db)
      .innerJoin("notice_reminders", "card_id", "envelopes.id")
      .where("channel_id", "=", channelId)
      .where("remind_at", "<=", time)
      .where("state", "in", OPEN)
      .orderBy("remind_at")
      .execute(),
  /** The cards whose reminders the channel has yet to reach at `time`. */
  remindedAfter: (db: Db, channelId: string, time: number): Promise<CardSummary[]> =>
    summaries(db)
      .innerJoin("notice_reminders", "card_id", "envelopes.id")
      .where("channel_id", "=", channelId)
      .where("remind_at", ">", time)
      .execute(),
};

/** Whether a run of the channel will begin by `time`. One that has begun may have read too early. */
export const isRunWaiting = (db: Db, kind: NoticeJob, id: string, time: number): Promise<boolean> =>
  exists(
    db
      .selectFrom("outbox")
      .select("seq")
      .where("kind", "=", kind)
      .where("run_at", "<=", time)
      .where("subject", "=", id)
      .where("attempts", "=", 0),
  );
