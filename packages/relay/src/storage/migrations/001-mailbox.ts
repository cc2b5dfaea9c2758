import { sql } from "kysely";
import type { Db } from "../schema.js";
import type { Dialect } from "./dialect.js";

const owner = sql`text not null references accounts (id) on delete cascade`;

export async function createMailbox(tx: Db, { serialKey, storedByKey }: Dialect): Promise<void> {
  const statements = [
    sql`create table accounts (
      id text primary key,
      name text not null,
      name_key text not null unique,
      created_at bigint not null,
      disabled_at bigint,
      open_cards integer not null default 0,
      unread_cards integer not null default 0)`,
    sql`create table agent_tokens (
      id text primary key,
      account_id ${owner},
      hash text not null unique,
      name text not null,
      setting text not null,
      created_at bigint not null,
      last_used_at bigint,
      marked_at bigint,
      revoked_at bigint)`,
    sql`create index agent_tokens_by_account on agent_tokens (account_id)`,
    sql`create table addresses (
      id text primary key,
      account_id ${owner},
      hash text not null unique,
      label text not null,
      created_at bigint not null,
      revoked_at bigint)`,
    sql`create index addresses_by_account on addresses (account_id)`,
    sql`create table contacts (
      account_id ${owner},
      name_key text not null,
      name text not null,
      address_id text not null,
      primary key (account_id, name_key)) ${storedByKey}`,
    sql`create table blocks (
      account_id ${owner},
      blocked_id ${owner},
      primary key (account_id, blocked_id)) ${storedByKey}`,
    sql`create table links (
      hash text primary key,
      purpose text not null,
      account_id text references accounts (id) on delete cascade,
      expires_at bigint not null)`,

    sql`create table cards (
      seq ${serialKey},
      id text not null unique,
      thread_id text not null,
      reply_to text,
      address_id text not null,
      recipient_id ${owner},
      recipient_label text,
      sender_id text references accounts (id) on delete set null,
      sender_name text,
      token_id text,
      source_id text not null,
      idempotency_key text,
      digest text not null,
      state text not null,
      hold_reason text,
      kind text not null,
      title text not null,
      due text,
      may_quote integer not null,
      awaits_index integer not null,
      sent_at bigint not null,
      read_at bigint,
      closed_at bigint)`,
    // Every index that a list uses starts with its account, so other people's cards cost nothing.
    sql`create index cards_inbox on cards (recipient_id, state, seq)`,
    sql`create index cards_sent on cards (sender_id, seq) where sender_id is not null`,
    sql`create index cards_held on cards (sender_id, seq) where state = 'held'`,
    sql`create index cards_to_index on cards (recipient_id, seq) where awaits_index = 1`,
    // A thread's first card is found by its id.
    sql`create index cards_replies on cards (thread_id, seq) where reply_to is not null`,
    sql`create index cards_repeats on cards (token_id, digest) where token_id is not null`,
    sql`create unique index cards_keys on cards (idempotency_key) where idempotency_key is not null`,
    sql`create table card_contents (
      card_seq ${serialKey} references cards (seq) on delete cascade,
      json text not null)`,
    sql`create table card_terms (
      account_id ${owner},
      term text not null,
      card_seq bigint not null,
      primary key (account_id, term, card_seq)) ${storedByKey}`,
    sql`create table inbox_shares (
      account_id ${owner},
      source_id text not null,
      open_cards integer not null,
      primary key (account_id, source_id)) ${storedByKey}`,

    sql`create table rate_windows (
      key text primary key,
      ends_at bigint not null,
      used integer not null) ${storedByKey}`,
    sql`create table spent_approvals (id text primary key, keep_until bigint not null)`,
    sql`create table relay_values (name text primary key, value text not null)`,
  ];
  for (const statement of statements) await statement.execute(tx);
}
