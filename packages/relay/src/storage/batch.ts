import { CompiledQuery } from "kysely";
import type { Db } from "./schema.js";
import type { Store } from "./store.js";

export const MAX_BATCH = 128;

/** A write that waits for its transaction. */
export interface Pending {
  work(tx: Db): Promise<unknown>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

export interface Writer extends Pick<Store, "write"> {
  /** Resolves when every write given so far has ended. */
  drained(): Promise<unknown>;
}

/** Settles a write's promise. Call it only after the commit, so that no caller is told early. */
type Ending = () => void;

export const runStatement = (tx: Db, statement: string): Promise<unknown> =>
  tx.executeQuery(CompiledQuery.raw(statement));

/** Commits writes in one transaction, so that they share one sync to disk. Each fails alone. */
export async function commitBatch(
  tx: Db,
  begin: () => Promise<unknown>,
  writes: Pending[],
): Promise<Ending[]> {
  try {
    await begin();
    // A savepoint copies every page that its write touches, so use them only after a failure.
    const endings = await runTogether(tx, writes).catch(async (error) => {
      if (writes.length === 1) throw error;
      // Some faults, such as a full disk, end the transaction themselves and so fail the batch.
      await runStatement(tx, "rollback").catch(() => Promise.reject(error));
      await begin();
      return runApart(tx, writes);
    });
    await runStatement(tx, "commit");
    return endings;
  } catch (error) {
    await runStatement(tx, "rollback").catch(() => {});
    throw error;
  }
}

async function runTogether(tx: Db, writes: Pending[]): Promise<Ending[]> {
  const endings: Ending[] = [];
  for (const write of writes) {
    const value = await write.work(tx);
    endings.push(() => write.resolve(value));
  }
  return endings;
}

async function runApart(tx: Db, writes: Pending[]): Promise<Ending[]> {
  const endings: Ending[] = [];
  for (const write of writes) {
    await runStatement(tx, "savepoint write");
    try {
      endings.push(...(await runTogether(tx, [write])));
    } catch (error) {
      await runStatement(tx, "rollback to savepoint write").catch(() => Promise.reject(error));
      endings.push(() => write.reject(error));
    }
    await runStatement(tx, "release savepoint write");
  }
  return endings;
}
