import { UsageError } from "@mcp-cards/core";
import { Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import { ApiError } from "../errors.js";
import { migrateIfNeeded } from "./migrate.js";
import type { Dialect } from "./migrations/dialect.js";
import { createPool } from "./postgres-pool.js";
import { postgresWakeups } from "./postgres-wakeups.js";
import { postgresWriter } from "./postgres-writer.js";
import type { Db, Tables } from "./schema.js";
import type { AnyRow, OpenOptions, Store } from "./store.js";

const ROWS_PER_FETCH = 200;

const dialect: Dialect = {
  serialKey: sql`bigserial primary key`,
  storedByKey: sql``,
  skipLocked: sql`for update skip locked`,
};

/** Connects to the database at `url`, and brings it up to date. */
export async function openPostgres(
  url: string,
  { skipMigrations }: OpenOptions = {},
): Promise<Store> {
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: createPool(url) }) });
  const writer = postgresWriter(db);
  const wakeups = postgresWakeups(url, db);
  const store: Store = {
    read: (work) => work(db),
    write: writer.write,
    snapshot: (work) =>
      db
        .transaction()
        .setIsolationLevel("repeatable read")
        .setAccessMode("read only")
        .execute((tx) => work(tx, (table) => rowsOf(tx, table))),
    dialect,
    tableNames,
    afterLoading,
    // The server's files are its own: autovacuum frees deleted rows.
    scrub: async () => {},
    compact: async () => {},
    wakeups,
    async close() {
      await writer.drained();
      await wakeups.close();
      await db.destroy();
    },
  };
  try {
    await requireUnicode(db);
    if (!skipMigrations) await migrateIfNeeded(store);
    return store;
  } catch (error) {
    await store.close();
    if (!(error instanceof ApiError || error instanceof pg.DatabaseError)) throw error;
    const fault = (error.cause ?? error) as NodeJS.ErrnoException;
    throw unusable(
      fault.message || `${fault.code}`,
      "Check that PostgreSQL runs, and that the URL names a database of the relay's own, in which its user may create tables.",
    );
  }
}

const unusable = (cause: string, next: string): UsageError =>
  new UsageError({
    code: "database_unusable",
    message: `Could not use the database in DATABASE_URL: ${cause}.`,
    next,
  });

async function requireUnicode(db: Db): Promise<void> {
  const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(db);
  const encoding = rows[0]?.server_encoding;
  if (encoding !== "UTF8")
    throw unusable(
      `its encoding is ${encoding}`,
      "Create it with `createdb -E UTF8 -T template0`.",
    );
}

async function* rowsOf(tx: Db, table: string): AsyncGenerator<AnyRow> {
  await sql`declare reader no scroll cursor for select * from ${sql.id(table)}`.execute(tx);
  for (;;) {
    const { rows } = await sql<AnyRow>`fetch ${sql.lit(ROWS_PER_FETCH)} from reader`.execute(tx);
    yield* rows;
    if (rows.length < ROWS_PER_FETCH) break;
  }
  await sql`close reader`.execute(tx);
}

async function tableNames(db: Db): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    select tablename as name from pg_tables where schemaname = current_schema()`.execute(db);
  return rows.map(({ name }) => name);
}

// A sequence takes no notice of rows that bring their own numbers.
async function afterLoading(tx: Db, table: string): Promise<void> {
  const { rows } = await sql<{ name: string }>`
    select column_name as name from information_schema.columns
    where table_schema = current_schema() and table_name = ${table}
      and column_default like 'nextval(%'`.execute(tx);
  for (const { name } of rows) {
    await sql`select setval(pg_get_serial_sequence(${table}, ${name}), max(${sql.id(name)}))
      from ${sql.id(table)}`.execute(tx);
  }
  await sql`analyze ${sql.id(table)}`.execute(tx);
}
