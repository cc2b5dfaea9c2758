import { sql } from "kysely";
import type { Db } from "../schema.js";
import type { Dialect } from "./dialect.js";

const MOVED = [
  "address_id",
  "recipient_id",
  "recipient_label",
  "source_id",
  "state",
  "read_at",
  "closed_at",
];

/** Splits each card into what its sender wrote and its recipient's copy. */
export async function splitCards(tx: Db, { storedByKey }: Dialect): Promise<void> {
  const moved = sql.join(MOVED.map((column) => sql.id(column)));
  const statements = [
    ...["inbox", "held", "to_index", "repeats"].map(
      (name) => sql`drop index ${sql.id(`cards_${name}`)}`,
    ),
    sql`alter table cards rename to envelopes`,
    sql`alter table envelopes rename column token_id to grant_id`,
    sql`alter table envelopes rename column awaits_index to is_held`,
    sql`update envelopes set is_held = case state when 'held' then 1 else 0 end`,
    sql`create table deliveries (
      envelope_seq bigint not null references envelopes (seq) on delete cascade,
      address_id text not null,
      recipient_id text references accounts (id),
      recipient_name text,
      recipient_label text,
      source_id text not null,
      state text not null,
      read_at bigint,
      closed_at bigint,
      primary key (envelope_seq, address_id)) ${storedByKey}`,
    sql`insert into deliveries (envelope_seq, ${moved}) select seq, ${moved} from envelopes`,
    sql`create table address_holders (
      address_id text not null,
      account_id text not null references accounts (id),
      primary key (address_id, account_id)) ${storedByKey}`,
    sql`insert into address_holders (address_id, account_id)
      select address_id, account_id from contacts union
      select address_id, sender_id from envelopes where sender_id is not null and reply_to is null`,
    sql`alter table contacts add column owner_name text`,
    ...MOVED.map((column) => sql`alter table envelopes drop column ${sql.id(column)}`),
    sql`create index deliveries_inbox on deliveries (recipient_id, state, envelope_seq)`,
    sql`create index envelopes_held on envelopes (sender_id, seq) where is_held = 1`,
    sql`create index envelopes_repeats on envelopes (grant_id, digest)
      where grant_id is not null and idempotency_key is null`,
  ];
  for (const statement of statements) await statement.execute(tx);
}
