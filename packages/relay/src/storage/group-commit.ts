import { CompiledQuery } from "kysely";
import { holdConnection } from "./prepared.js";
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
 * Commits concurrent writes in one transaction, so that they share one sync to disk. Each fails
 * alone. `begin` must open a transaction that shuts out every other writer. `check` runs before
 * and after each transaction, and fails its writes by throwing.
 */
export function groupCommit(db: Db, begin: string, check?: () => void): Writer {
  const queue: Job[] = [];
  let running: Promise<void> | undefined;

  async function drain(): Promise<void> {
    while (queue.length > 0) {
      // Lets the requests that have already arrived join the batch.
      await new Promise((resolve) => setImmediate(resolve));
      const jobs = queue.splice(0, MAX_BATCH);
      try {
        check?.();
        const endings = await holdConnection(db, (tx) => commit(tx, begin, jobs));
        check?.();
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

/** How to end a job. It waits for the commit, before which no caller may hear anything. */
type Ending = () => void;

const run = (tx: Db, statement: string): Promise<unknown> =>
  tx.executeQuery(CompiledQuery.raw(statement));

async function commit(tx: Db, begin: string, jobs: Job[]): Promise<Ending[]> {
  try {
    await run(tx, begin);
    // A savepoint copies every page that its job touches, so they wait until a job has failed.
    const endings = await runTogether(tx, jobs).catch(async (error) => {
      if (jobs.length === 1) throw error;
      // Some faults, such as a full disk, end the transaction themselves and so fail the batch.
      await run(tx, "rollback").catch(() => Promise.reject(error));
      await run(tx, begin);
      return runApart(tx, jobs);
    });
    await run(tx, "commit");
    return endings;
  } catch (error) {
    await run(tx, "rollback").catch(() => {});
    throw error;
  }
}

async function runTogether(tx: Db, jobs: Job[]): Promise<Ending[]> {
  const endings: Ending[] = [];
  for (const job of jobs) {
    const value = await job.work(tx);
    endings.push(() => job.resolve(value));
  }
  return endings;
}

async function runApart(tx: Db, jobs: Job[]): Promise<Ending[]> {
  const endings: Ending[] = [];
  for (const job of jobs) {
    await run(tx, "savepoint job");
    try {
      endings.push(...(await runTogether(tx, [job])));
    } catch (error) {
      await run(tx, "rollback to savepoint job").catch(() => Promise.reject(error));
      endings.push(() => job.reject(error));
    }
    await run(tx, "release savepoint job");
  }
  return endings;
}
