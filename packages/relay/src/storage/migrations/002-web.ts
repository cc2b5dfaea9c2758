import { sql } from "kysely";
import type { Db } from "../schema.js";

const owner = sql`text not null references accounts (id) on delete cascade`;

export async function createWeb(tx: Db): Promise<void> {
  const statements = [
    sql`alter table accounts add column password_hash text`,
    sql`alter table links add column label text`,
    sql`alter table links add column swaps_addresses integer not null default 0`,
    sql`create index links_by_account on links (account_id)`,
    sql`create table sessions (
      hash text primary key,
      account_id ${owner},
      client text not null,
      created_at bigint not null,
      expires_at bigint not null)`,
    sql`create index sessions_by_account on sessions (account_id)`,
    sql`create table pairings (
      code_hash text primary key,
      token_hash text not null unique,
      name text not null,
      client text not null,
      expires_at bigint not null)`,
    sql`create table activity (
      account_id ${owner},
      number integer not null,
      event text not null,
      detail text not null,
      created_at bigint not null,
      primary key (account_id, number))`,
  ];
  for (const statement of statements) await statement.execute(tx);
}
