import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "@mcp-cards/core/internal";
import type Database from "better-sqlite3";
import { commitBatch, MAX_BATCH, type Pending, type Writer } from "./batch.js";
import { holdConnection } from "./prepared.js";
import type { Db } from "./schema.js";

export const BUSY_TIMEOUT_MS = 5000;
const RETRY_MS = 5;

export const isBusy = (error: unknown): boolean =>
  errorCode(error)?.startsWith("SQLITE_BUSY") === true;

/** SQLite's own wait for a lock would stop the whole process. */
export function withoutWaiting(database: Database.Database, statement: string): void {
  try {
    database.exec(`pragma busy_timeout = 0; ${statement}`);
  } finally {
    database.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}`);
  }
}

/**
 * Commits all concurrent writes together, since SQLite has one lock whatever they ask for. `check`
 * runs before and after each transaction, and fails its writes by throwing.
 */
export function sqliteWriter(database: Database.Database, db: Db, check: () => void): Writer {
  let queue: (Pending & { giveUpAt: number })[] = [];
  let running: Promise<void> | undefined;
  const begin = async (): Promise<void> => withoutWaiting(database, "begin immediate");

  async function drain(): Promise<void> {
    while (queue.length > 0) {
      // Lets requests join the batch for as long as they keep arriving.
      for (let size = 0; size < queue.length && size < MAX_BATCH; await nextTurn())
        size = queue.length;
      const writes = queue.splice(0, MAX_BATCH);
      try {
        check();
        const endings = await holdConnection(db, (tx) => commitBatch(tx, begin, writes));
        check();
        for (const end of endings) end();
      } catch (error) {
        const patient = writes.filter(
          ({ giveUpAt }) => isBusy(error) && performance.now() < giveUpAt,
        );
        for (const write of writes) if (!patient.includes(write)) write.reject(error);
        queue = [...patient, ...queue];
        // Another process is writing. Reads have the connection meanwhile.
        if (patient.length > 0) await sleep(RETRY_MS);
      }
    }
    running = undefined;
  }

  return {
    write: <T>(_locks: unknown, work: (tx: Db) => Promise<T>) =>
      new Promise<T>((resolve, reject) => {
        queue.push({ work, resolve, reject, giveUpAt: performance.now() + BUSY_TIMEOUT_MS });
        running ??= drain();
      }),
    drained: async () => running,
  };
}
