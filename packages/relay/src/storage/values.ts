import type { Db } from "./schema.js";
import type { Store } from "./store.js";

export async function storedValue(db: Db, name: string): Promise<string | undefined> {
  const found = db.selectFrom("relay_values").select("value").where("name", "=", name);
  return (await found.executeTakeFirst())?.value;
}

export async function storeValue(tx: Db, name: string, value: string): Promise<string> {
  await tx
    .insertInto("relay_values")
    .values({ name, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute();
  return value;
}

export const isReady = (store: Store): Promise<boolean> =>
  store
    .read((db) => storedValue(db, "origin"))
    .then(
      () => true,
      () => false,
    );
