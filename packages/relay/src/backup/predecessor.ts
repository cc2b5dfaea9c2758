import { existsSync } from "node:fs";
import type { Settings } from "../settings.js";
import { migrate } from "../storage/migrate.js";
import { openStore, sqlitePath } from "../storage/open.js";
import type { Db } from "../storage/schema.js";
import type { Store } from "../storage/store.js";
import { storedValue, storeValue } from "../storage/values.js";
import type { Header } from "./format.js";
import { type Snapshot, snapshotOf } from "./revocations.js";

const RETIRED_AT = "handed_over_at";

/** In a move to PostgreSQL, the SQLite database that is left behind in the data folder. */
export interface Predecessor {
  snapshot: Snapshot;
  /** From now on the relay lives elsewhere, so this cannot answer for the same backup again. */
  retire(): Promise<unknown>;
}

export async function predecessorOf(
  settings: Settings,
  { source, created_at }: Header,
): Promise<Predecessor | undefined> {
  if (!settings.databaseUrl || source !== "sqlite" || !existsSync(sqlitePath(settings)))
    return undefined;
  // Not migrated, so that the release that wrote it can still go back to it.
  async function using<T>(work: (store: Store) => Promise<T>): Promise<T> {
    const store = await openStore(
      { ...settings, databaseUrl: undefined },
      { skipMigrations: true },
    );
    return work(store).finally(() => store.close());
  }
  const snapshot = await using(async (store) => {
    if (!(await store.read(store.tableNames)).includes("activity")) return undefined;
    const retiredAt = await store.read((db) => storedValue(db, RETIRED_AT));
    return retiredAt && retiredAt >= created_at ? undefined : upgradedSnapshot(store);
  });
  const retire = (): Promise<unknown> =>
    using((store) => store.write({}, (tx) => storeValue(tx, RETIRED_AT, new Date().toISOString())));
  return snapshot && { snapshot, retire };
}

/** Upgrades the database in a write that is then undone. */
async function upgradedSnapshot(store: Store): Promise<Snapshot | undefined> {
  const undo = new Error("undo");
  let snapshot: Snapshot | undefined;
  const look = async (tx: Db): Promise<never> => {
    await migrate(tx, store.dialect);
    snapshot = await snapshotOf(tx);
    throw undo;
  };
  await store.write("everything", look).catch((error) => error === undo || Promise.reject(error));
  return snapshot;
}
