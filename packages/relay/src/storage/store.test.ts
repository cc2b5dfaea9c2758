import fc from "fast-check";
import { sql } from "kysely";
import { describe, expect, it, onTestFinished } from "vitest";
import { DATABASES } from "../../test/databases.js";
import { settingsFrom } from "../settings.js";
import { SCHEMA, schemaOf } from "./migrate.js";
import { openStore } from "./open.js";

async function open(env) {
  const store = await openStore(settingsFrom(env));
  onTestFinished(() => store.close());
  return store;
}
const put = (tx, name) => tx.insertInto("relay_values").values({ name, value: "" }).execute();
const names = async (db) =>
  (await db.selectFrom("relay_values").select("name").orderBy("name").execute())
    .map(({ name }) => name)
    .join();

describe.for(DATABASES)("$name", ({ empty, isMissing }) => {
  const test = it.skipIf(isMissing);

  test("commits concurrent writes together, before any is acknowledged, and fails one alone", async () => {
    const env = await empty();
    const [store, outsider] = [await open(env), await open(env)];
    const seenDuring = [];
    const results = await Promise.allSettled(
      [["a"], ["b", "a"], ["c"]].map(async (wanted) => {
        await store.write("everything", async (tx) => {
          for (const name of wanted) await put(tx, name);
          seenDuring.push(await outsider.read(names));
        });
        return outsider.read(names);
      }),
    );
    // "a" runs again once "b" has failed.
    expect(seenDuring).toEqual(["", "", ""]);
    expect(results.map(({ value, status }) => value ?? status)).toEqual(["a,c", "rejected", "a,c"]);
  });

  test("keeps one copy of each write, and none of those that fail, wherever they are in a batch", async () => {
    const store = await open(await empty());
    const count = (tx) => sql`update relay_values set value = value || 'x'`.execute(tx);
    const counted = (db) => db.selectFrom("relay_values").select("value").executeTakeFirst();
    await store.write("everything", (tx) => put(tx, "a"));
    let expected = "";
    const property = fc.asyncProperty(fc.array(fc.boolean()), async (passes) => {
      const results = await Promise.allSettled(
        passes.map((passing) =>
          store.write("everything", (tx) => count(tx).then(() => passing || put(tx, "a"))),
        ),
      );
      expected += "x".repeat(passes.filter(Boolean).length);
      expect(results.map(({ status }) => status === "fulfilled")).toEqual(passes);
      expect(await store.read(counted)).toEqual({ value: expected });
    });
    await fc.assert(property, { numRuns: 25 });
  });

  test("undoes a lone write that fails", async () => {
    const store = await open(await empty());
    const failing = store.write("everything", (tx) =>
      put(tx, "a").then(() => Promise.reject(new Error("no"))),
    );
    await expect(failing).rejects.toThrow("no");
    await store.write("everything", (tx) => put(tx, "b"));
    expect(await store.read(names)).toBe("b");
  });

  test("reads one instant in a snapshot, while others write", async () => {
    const env = await empty();
    const [store, writer] = [await open(env), await open(env)];
    const rows = Array.from({ length: 450 }, (_, n) => ({ id: `${n}`, keep_until: 2 ** 53 - 1 }));
    await writer.write("everything", (tx) =>
      tx.insertInto("spent_approvals").values(rows).execute(),
    );
    const seen = [];
    await store.snapshot(async (_db, rowsOf) => {
      for await (const row of rowsOf("spent_approvals")) seen.push(row);
      await writer.write("everything", (tx) => put(tx, "later"));
      for await (const row of rowsOf("relay_values")) seen.push(row);
    });
    expect(seen).toEqual(rows);
  });

  test("migrates once when several instances start at once", async () => {
    const env = await empty();
    const stores = await Promise.all([1, 2, 3, 4].map(() => open(env)));
    for (const store of stores) expect(await store.read(schemaOf)).toBe(SCHEMA);
  });

  test("refuses a database from a newer release", async () => {
    const env = await empty();
    await (await open(env)).write("everything", (tx) =>
      sql`insert into migrations values (999)`.execute(tx),
    );
    await expect(open(env)).rejects.toMatchObject({ code: "database_too_new" });
  });
});
