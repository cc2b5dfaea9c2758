import { CompiledQuery } from "kysely";
import type { Db } from "./schema.js";
import type { Store } from "./store.js";

const MAX_BATCH = 128;

interface Job {
  work(tx: Db): Promise<unknown>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

export interface Writer extends Pick<Store, "write"> {
  /** Resolves when every write given so far has ended. */
  drained(): Promise<void>;
}

/**
 * Commits concurrent writes in one transaction, so that they share one sync to disk. Each has a
 * savepoint, and fails alone. `begin` must open a transaction that shuts out every other writer.
 */
export function groupCommit(db: Db, begin: string): Writer {
  const queue: Job[] = [];
  let running: Promise<void> | undefined;

  async function drain(): Promise<void> {
    while (queue.length > 0) {
      // Lets the requests that have already arrived join the batch.
      await new Promise((resolve) => setImmediate(resolve));
      const jobs = queue.splice(0, MAX_BATCH);
      try {
        const endings = await db.connection().execute((tx) => commit(tx, begin, jobs));
        for (const end of endings) end();
      } catch (error) {
        for (const job of jobs) job.reject(error);
      }
    }
    running = undefined;
  }

  return {
    write: <T>(work: (tx: Db) => Promise<T>) =>
      new Promise<T>((resolve, reject) => {
        queue.push({ work, resolve, reject });
        running ??= drain();
      }),
    drained: async () => running,
  };
}

/** Returns how to end each job, since no caller may hear anything before the commit. */
async function commit(tx: Db, begin: string, jobs: Job[]): Promise<(() => void)[]> {
  const run = (statement: string): Promise<unknown> =>
    tx.executeQuery(CompiledQuery.raw(statement));
  const endings: (() => void)[] = [];
  try {
    await run(begin);
    for (const job of jobs) {
      // Alone, it can fail with the transaction, and a restore's savepoint would fill the memory.
      if (jobs.length === 1) {
        const value = await job.work(tx);
        endings.push(() => job.resolve(value));
        break;
      }
      await run("savepoint job");
      try {
        const value = await job.work(tx);
        endings.push(() => job.resolve(value));
      } catch (error) {
        // Some faults, such as a full disk, end the whole transaction and so fail the batch.
        await run("rollback to savepoint job").catch(() => Promise.reject(error));
        endings.push(() => job.reject(error));
      }
      await run("release savepoint job");
    }
    await run("commit");
    return endings;
  } catch (error) {
    await run("rollback").catch(() => {});
    throw error;
  }
}
