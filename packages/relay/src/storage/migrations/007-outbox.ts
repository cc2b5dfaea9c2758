import { sql } from "kysely";
import type { Db } from "../schema.js";
import type { Dialect } from "./dialect.js";

/** Adds the outbox, and has it index every card in the new form. */
export async function createOutbox(tx: Db, { serialKey }: Dialect): Promise<void> {
  const statements = [
    sql`create table outbox (
      seq ${serialKey},
      kind text not null,
      subject text not null,
      run_at bigint not null,
      attempts integer not null default 0)`,
    sql`create index outbox_due on outbox (kind, run_at, seq)`,
    sql`drop table card_terms`,
    sql`create table card_terms (
      card_seq ${serialKey} references card_contents (card_seq) on delete cascade,
      size integer not null,
      terms text not null)`,
    sql`insert into outbox (kind, subject, run_at) select 'index', id, 0 from envelopes order by seq`,
  ];
  for (const statement of statements) await statement.execute(tx);
}
