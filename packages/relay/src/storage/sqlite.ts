import { closeSync, mkdirSync, openSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "@mcp-cards/core";
import { errorCode } from "@mcp-cards/core/internal";
import Database from "better-sqlite3";
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement, sql } from "kysely";
import { ApiError } from "../errors.js";
import { log } from "../log.js";
import { migrateIfNeeded } from "./migrate.js";
import type { Dialect } from "./migrations/dialect.js";
import type { Tables } from "./schema.js";
import { watchFiles } from "./sqlite-files.js";
import { BUSY_TIMEOUT_MS, isBusy, sqliteWriter, withoutWaiting } from "./sqlite-writer.js";
import type { AnyRow, OpenOptions, Store } from "./store.js";
import { localWakeups } from "./wakeups.js";

const MAX_STATEMENTS = 500;
// The `user_version` of a file in which all that was ever deleted has been overwritten.
const SCRUBBED = 1;
// Rewriting stops the process, for about a second at this size.
const MAX_REWRITE_BYTES = 128 * 2 ** 20;

const dialect: Dialect = {
  serialKey: sql`integer primary key autoincrement`,
  storedByKey: sql`without rowid`,
  skipLocked: sql``,
};

/** Opens the database at `path`, creating it for its owner alone, and brings it up to date. */
export async function openSqlite(
  path: string,
  { skipMigrations }: OpenOptions = {},
): Promise<Store> {
  createPrivately(path);
  let database: Database.Database | undefined;
  try {
    database = new Database(path, { timeout: BUSY_TIMEOUT_MS });
    await useWriteAheadLog(database);
    database.pragma("synchronous = FULL");
    // On macOS a plain fsync stops at the drive's cache.
    database.pragma("fullfsync = ON");
    database.pragma("foreign_keys = ON");
    database.pragma("secure_delete = ON");
    // Savepoints would otherwise spill into temporary files.
    database.pragma("temp_store = MEMORY");
    // Busy pages are copied out of the log once for many commits. It stays near 32 MB.
    database.pragma("wal_autocheckpoint = 8000");
    database.pragma("journal_size_limit = 67108864");
    // The first read, which also creates the log's files.
    const isScrubbed = database.pragma("user_version", { simple: true }) === SCRUBBED;
    const store = storeOn(database, watchFiles(path));
    if (skipMigrations) return store;
    await migrateIfNeeded(store);
    if (!isScrubbed) rewrite(database);
    return store;
  } catch (error) {
    database?.close();
    const fault = error instanceof ApiError ? error.cause : error;
    if (!errorCode(fault)?.startsWith("SQLITE_")) throw error;
    throw new UsageError({
      code: "database_unusable",
      message: `Could not open ${path}: ${(fault as Error).message}.`,
      next: "Check the file, its permissions and the disk's free space, or set RELAY_DATA_DIR.",
      cause: error,
    });
  }
}

// SQLite gives its log files the mode of this one. An existing file is not opened, because closing
// it would drop any locks that this process holds on it.
function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
}

// When two processes create the database at once, this switch fails without the busy timeout.
async function useWriteAheadLog(database: Database.Database): Promise<void> {
  for (const giveUpAt = Date.now() + BUSY_TIMEOUT_MS; ; await sleep(20)) {
    try {
      return void database.pragma("journal_mode = WAL");
    } catch (error) {
      if (!isBusy(error) || Date.now() > giveUpAt) throw error;
    }
  }
}

const warnNotCleared = (error: unknown): void =>
  log.warn({ code: errorCode(error) }, "could not clear deleted text from the database file");

/** Drops the deleted text that unused space holds. If that fails, the next start tries again. */
function rewrite(database: Database.Database): void {
  try {
    // The copy may be larger than memory.
    withoutWaiting(database, `pragma temp_store = FILE; vacuum; pragma user_version = ${SCRUBBED}`);
    emptyLog(database);
  } catch (error) {
    warnNotCleared(error);
  } finally {
    database.pragma("temp_store = MEMORY");
  }
}

// It does not wait for a reader, such as a backup: the sweep tries again.
const emptyLog = (database: Database.Database): void =>
  withoutWaiting(database, "pragma wal_checkpoint(TRUNCATE)");

function storeOn(database: Database.Database, requireFiles: () => void): Store {
  // Kysely lends its one connection to one caller at a time, so reads never see an open batch.
  const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database: caching(database) }) });
  const writer = sqliteWriter(database, db, requireFiles);
  let isChecked = false;
  const read: Store["read"] = async (work) => {
    // Once for all the reads of one turn of the event loop, since each check is three system calls.
    if (!isChecked) {
      requireFiles();
      isChecked = true;
      setImmediate(() => {
        isChecked = false;
      });
    }
    return work(db).catch(explain);
  };
  return {
    read,
    write: (locks, work) => writer.write(locks, work).catch(explain),
    // What was deleted is deleted, even if a full disk puts this off.
    scrub: () =>
      read(() => db.connection().execute(async () => emptyLog(database))).catch(() => {}),
    // secure_delete misses the copies that SQLite leaves in a page when it moves rows to another.
    compact: () =>
      writer
        .write({}, (tx) => sql`pragma user_version = 0`.execute(tx))
        .then(() =>
          db.connection().execute(async () => {
            emptyLog(database);
            if (statSync(database.name).size <= MAX_REWRITE_BYTES) rewrite(database);
          }),
        )
        .catch(warnNotCleared),
    snapshot: (work) =>
      db
        .transaction()
        .execute((tx) =>
          work(
            tx,
            (table) =>
              tx
                .selectFrom(table as keyof Tables)
                .selectAll()
                .stream() as AsyncIterable<AnyRow>,
          ),
        )
        .catch(explain),
    dialect,
    tableNames: async (within) => (await within.introspection.getTables()).map(({ name }) => name),
    afterLoading: async () => {},
    wakeups: localWakeups(),
    async close() {
      await writer.drained();
      await db.destroy();
    },
  };
}

/** Kysely prepares every query anew, which costs more than running most of ours. */
function caching(database: Database.Database): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  return {
    close: () => database.close(),
    prepare(text) {
      let statement = statements.get(text);
      if (!statement) {
        if (statements.size >= MAX_STATEMENTS) statements.clear();
        const own = database.prepare<[readonly unknown[]]>(text);
        // Asking the driver for `reader` each time would cost as much as a small query.
        statement = {
          reader: own.reader,
          all: (values) => own.all(values),
          run: (values) => own.run(values),
          iterate: (values) => own.iterate(values),
        };
        statements.set(text, statement);
      }
      return statement;
    },
  };
}

function explain(error: unknown): never {
  const code = errorCode(error) ?? "";
  if (code === "SQLITE_FULL") throw new ApiError("storage_full", { cause: error });
  if (/^SQLITE_(BUSY|IOERR|READONLY|CANTOPEN)/.test(code))
    throw new ApiError("storage_unavailable", { cause: error });
  throw error;
}
