import { sql } from "kysely";
import type { Db } from "../schema.js";

export async function createNotices(tx: Db): Promise<void> {
  const statements = [
    sql`create table notice_channels (
      id text primary key,
      account_id text not null references accounts (id) on delete cascade,
      kind text not null,
      label text not null,
      target text not null,
      target_hash text not null,
      secret text,
      session_hash text,
      language text not null,
      time_zone text not null,
      on_cards integer not null,
      on_drafts integer not null,
      on_due integer not null,
      with_titles integer not null,
      created_at bigint not null,
      code_hash text,
      code_expires_at bigint,
      card_seq bigint not null,
      draft_seq bigint not null,
      pending text,
      next_at bigint not null,
      delivered_at bigint,
      failure text,
      failure_status integer,
      failed_at bigint)`,
    sql`create index notice_channels_by_account on notice_channels (account_id)`,
    sql`create index notice_channels_by_target on notice_channels (target_hash)`,
    sql`create index notice_channels_by_session on notice_channels (session_hash)`,
    sql`create table notice_reminders (
      channel_id text not null references notice_channels (id) on delete cascade,
      card_id text not null,
      remind_at bigint not null,
      primary key (channel_id, remind_at, card_id))`,
    sql`create table push_keys (public_key text primary key, private_key text not null)`,
  ];
  for (const statement of statements) await statement.execute(tx);
}
