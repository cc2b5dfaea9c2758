import { sql } from "kysely";
import type { Db } from "../schema.js";
import type { Dialect } from "./dialect.js";

const owner = sql`text not null references accounts (id)`;

/** Adds what cards between relays need. */
export async function createPeers(tx: Db, { serialKey, storedByKey }: Dialect): Promise<void> {
  const statements = [
    ...["peer", "peer_address", "transit", "transit_reason"].map(
      (column) => sql`alter table deliveries add column ${sql.id(column)} text`,
    ),
    sql`alter table deliveries add column reported_at bigint`,
    sql`alter table contacts add column remote_address text`,
    sql`create table remote_owners (
      account_id ${owner},
      address_id text not null,
      name text not null,
      primary key (account_id, address_id)) ${storedByKey}`,
    sql`create table remote_blocks (
      account_id ${owner},
      blocked_id text not null,
      name text not null,
      primary key (account_id, blocked_id)) ${storedByKey}`,
    sql`create table remote_holders (
      address_id text not null,
      holder_id text not null,
      primary key (address_id, holder_id)) ${storedByKey}`,
    sql`create table peer_messages (
      seq ${serialKey},
      peer text not null,
      type text not null,
      card_seq bigint not null references envelopes (seq) on delete cascade,
      account_id text not null,
      created_at bigint not null,
      send_at bigint not null)`,
    sql`create index peer_messages_by_peer on peer_messages (peer, seq)`,
    sql`create index peer_messages_by_card on peer_messages (card_seq)`,
    sql`create index peer_messages_by_account on peer_messages (account_id, type)`,
    sql`create table peer_arrivals (key text primary key, keep_until bigint not null) ${storedByKey}`,
    sql`create table peer_nonces (key text primary key, keep_until bigint not null) ${storedByKey}`,
  ];
  for (const statement of statements) await statement.execute(tx);
}
