import { hash } from "node:crypto";
import { commitBatch, MAX_BATCH, type Pending, runStatement, type Writer } from "./batch.js";
import { holdConnection } from "./prepared.js";
import type { Db } from "./schema.js";
import type { FindLocks, Locks } from "./store.js";

// "relay" in ASCII. Every release must take it: 0.1.0 takes it exclusively for each write.
const GLOBAL_LOCK = 0x72656c6179;
const EVERYTHING = "everything";
// The rest of the pool is kept for reads.
const MAX_TRANSACTIONS = 8;

// Read committed, so that each statement sees what the lock's last holder wrote. The idle timeout
// takes the locks from an instance that has frozen or lost its network.
const BEGIN = `begin isolation level read committed;
  set local lock_timeout = '30s';
  set local idle_in_transaction_session_timeout = '15s';
  select set_config('synchronous_commit', 'on', true) where current_setting('synchronous_commit') = 'off'`;

/** Sorted, so that no two transactions each wait for the other. */
function keysOf(locks: Locks): string[] {
  if (locks === EVERYTHING) return [EVERYTHING];
  const names = [...(locks.accounts ?? []), ...(locks.names ?? [])].filter((name) => name != null);
  return [...new Set(names)]
    .map((name) => String(hash("sha256", name, "buffer").readBigInt64BE()))
    .sort();
}

/** Begins a transaction and takes its locks, in one round trip. */
function beginWith(keys: string[]): string {
  if (keys[0] === EVERYTHING) return `${BEGIN}; select pg_advisory_xact_lock(${GLOBAL_LOCK})`;
  const locks = keys.map((key) => `select pg_advisory_xact_lock(${key})`);
  return [BEGIN, `select pg_advisory_xact_lock_shared(${GLOBAL_LOCK})`, ...locks].join("; ");
}

/**
 * Runs writes side by side unless they share a lock. One whose lock this instance holds, or already
 * waits for, queues here without a connection, so a stalled account cannot use the pool up.
 */
export function postgresWriter(db: Db): Writer {
  /** Writes with the same locks, which commit together. */
  const waiting = new Map<string, { keys: string[]; writes: Pending[] }>();
  const held = new Set<string>();
  const unfinished = new Set<Promise<unknown>>();
  let transactions = 0;

  function startWhatCan(): void {
    for (const [name, group] of [...waiting]) {
      if (transactions >= MAX_TRANSACTIONS) return;
      if (group.keys.some((key) => held.has(key))) continue;
      const writes = group.writes.splice(0, MAX_BATCH);
      waiting.delete(name);
      if (group.writes.length > 0) waiting.set(name, group);
      void transact(group.keys, writes);
    }
  }

  async function transact(keys: string[], writes: Pending[]): Promise<void> {
    transactions++;
    for (const key of keys) held.add(key);
    try {
      const endings = await holdConnection(db, (tx) =>
        commitBatch(tx, () => runStatement(tx, beginWith(keys)), writes),
      );
      for (const end of endings) end();
    } catch (error) {
      for (const write of writes) write.reject(error);
    }
    for (const key of keys) held.delete(key);
    transactions--;
    startWhatCan();
  }

  const under = <T>(keys: string[], work: (tx: Db) => Promise<T>): Promise<T> =>
    new Promise<T>((resolve, reject) => {
      const group = waiting.get(keys.join()) ?? { keys, writes: [] };
      group.writes.push({ work, resolve, reject });
      waiting.set(keys.join(), group);
      // Lets the requests that have already arrived join the batch.
      if (group.writes.length === 1) setImmediate(startWhatCan);
    });

  async function lockAndWrite<T>(
    locks: Locks | FindLocks,
    work: (tx: Db) => Promise<T>,
  ): Promise<T> {
    if (typeof locks !== "function") return under(keysOf(locks), work);
    for (;;) {
      const keys = keysOf(await locks(db));
      // What was looked up may have changed before the locks were acquired.
      const done = await under(
        keys,
        async (tx) =>
          keysOf(await locks(tx)).every((key) => keys.includes(key)) && { value: await work(tx) },
      );
      if (done) return done.value;
    }
  }

  return {
    write(locks, work) {
      const written = lockAndWrite(locks, work).finally(() => unfinished.delete(written));
      unfinished.add(written);
      return written;
    },
    drained: () => Promise.allSettled(unfinished),
  };
}
