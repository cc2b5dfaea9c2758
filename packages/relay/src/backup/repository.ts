import { sql } from "kysely";
import type { Card } from "../mail/repository.js";
import type { Done } from "../storage/queries.js";
import type { Db, Row, Tables } from "../storage/schema.js";
import type { AnyRow } from "../storage/store.js";
import type { SentToPeer } from "./peers.js";

/** Whole tables, for what treats them all alike. */
export const tableRows = {
  all: <Table extends keyof Tables>(db: Db, table: Table): Promise<Row<Table>[]> =>
    sql<Row<Table>>`select * from ${sql.id(table)}`.execute(db).then(({ rows }) => rows),
  insert(tx: Db, table: string, rows: AnyRow[]): Done {
    const columns = Object.keys(rows[0] ?? {}).map((column) => sql.id(column));
    const tuples = rows.map((row) => sql`(${sql.join(Object.values(row))})`);
    return sql`insert into ${sql.id(table)} (${sql.join(columns)}) values ${sql.join(tuples)}`.execute(
      tx,
    );
  },
  drop: (tx: Db, table: string): Done => tx.schema.dropTable(table).execute(),
};

export async function lastActivityIn(db: Db): Promise<Map<string, number>> {
  const rows = await db
    .selectFrom("activity")
    .select(({ fn }) => ["account_id", fn.max("created_at").as("last")])
    .groupBy("account_id")
    .execute();
  return new Map(rows.map(({ account_id, last }) => [account_id, last]));
}

export const takenBackIn = (db: Db): Promise<Pick<Card, "id" | "state">[]> =>
  db
    .selectFrom("deliveries")
    .innerJoin("envelopes", "seq", "envelope_seq")
    .select(["id", "state"])
    .where("state", "in", ["withdrawn", "discarded"])
    .execute();

export const sentToPeersIn = (db: Db): Promise<SentToPeer[]> =>
  db
    .selectFrom("deliveries")
    .innerJoin("envelopes", "seq", "envelope_seq")
    .select(["id", "transit", "transit_reason", "recipient_name"])
    .where("peer", "is not", null)
    .where("sender_id", "is not", null)
    .where("is_held", "=", 0)
    .execute();
