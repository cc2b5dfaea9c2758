import { sql } from "kysely";
import type { Db } from "../schema.js";

export async function createGrants(tx: Db): Promise<void> {
  const statements = [
    sql`alter table agent_tokens rename to grants`,
    sql`alter table grants add column origin text not null default 'token'`,
    sql`alter table pairings add column account_id text`,
    sql`alter table pairings add column setting text`,
    sql`alter table addresses add column paused_at bigint`,
    // The links for a first account were printed where a service manager kept them.
    sql`delete from links where purpose = 'setup'`,
    sql`create table form_results (
      id text primary key,
      account_id text,
      sealed text,
      created_at bigint not null,
      expires_at bigint not null)`,
    sql`create index form_results_by_account on form_results (account_id, created_at)`,
  ];
  for (const statement of statements) await statement.execute(tx);
}
