import type { Dialect } from "./migrations/dialect.js";
import type { Db } from "./schema.js";
import type { Wakeups } from "./wakeups.js";

export type AnyRow = Record<string, string | number | null>;

export interface OpenOptions {
  /** Runs no migration, so that a backup taken before an upgrade changes nothing. */
  skipMigrations?: boolean;
}

/**
 * What a write keeps other writes from: the accounts whose rows it checks or changes, and `names`
 * for what belongs to no account. Absent accounts are skipped.
 */
export type Locks = { accounts?: (string | null | undefined)[]; names?: string[] } | "everything";

/** For locks that must be looked up. It may run more than once, or never. */
export type FindLocks = (db: Db) => Promise<Locks>;

/** All that differs between databases. The relay keeps no state outside it. */
export interface Store {
  /** Reads committed data. Inside `write`, use only the `tx` that it gives. */
  read<T>(work: (db: Db) => Promise<T>): Promise<T>;
  /**
   * Runs `work` atomically, and resolves once its changes are durable. Writes that share a lock run
   * one at a time across all instances, which is what makes checking and then writing safe.
   * `work` must do nothing but query `tx`: it is undone and run again if a write beside it fails.
   */
  write<T>(locks: Locks | FindLocks, work: (tx: Db) => Promise<T>): Promise<T>;
  /** Reads one instant of the database while other processes write. Read one table at a time. */
  snapshot<T>(
    work: (db: Db, rowsOf: (table: string) => AsyncIterable<AnyRow>) => Promise<T>,
  ): Promise<T>;
  dialect: Dialect;
  tableNames(db: Db): Promise<string[]>;
  /** Makes a table ready for use after it was filled from a backup. */
  afterLoading(tx: Db, table: string): Promise<void>;
  /** Call it after deleting text, to drop the old copies that the database's files still hold. */
  scrub(): Promise<void>;
  /** A `scrub` that misses nothing, at the cost of rewriting the file now or at the next start. */
  compact(): Promise<void>;
  wakeups: Wakeups;
  close(): Promise<void>;
}
