import { join } from "node:path";
import Database from "better-sqlite3";
import { sql } from "kysely";
import { expect, it, onTestFinished, vi } from "vitest";
import { tempFolder } from "../../../../test/support/folders.js";
import { world } from "../../test/world.js";
import { openSqlite } from "./sqlite.js";

async function open(path = join(tempFolder(), "relay.db")) {
  const store = await openSqlite(path);
  onTestFinished(() => store.close());
  return { store, path, query: async (raw) => (await store.read((db) => raw.execute(db))).rows };
}

function watchStatements() {
  const prepare = vi.spyOn(Database.prototype, "prepare");
  onTestFinished(() => prepare.mockRestore());
  return () => prepare.mock.calls.map(([text]) => text);
}

it("syncs every commit to a write-ahead log", async () => {
  const { query } = await open();
  expect(await query(sql`pragma journal_mode`)).toEqual([{ journal_mode: "wal" }]);
  expect(await query(sql`pragma synchronous`)).toEqual([{ synchronous: 2 }]);
});

it("commits concurrent writes together, before any is acknowledged, and fails one alone", async () => {
  const { store, path } = await open();
  const outsider = new Database(path, { readonly: true });
  onTestFinished(() => outsider.close());
  const committed = () => outsider.prepare("select name from relay_values").pluck().all();
  const seenDuring = [];
  const put = (name) =>
    store.write(async (tx) => {
      await tx.insertInto("relay_values").values({ name, value: "" }).execute();
      seenDuring.push(...committed());
      if (name === "b") throw new Error("b fails");
    });
  const results = await Promise.allSettled(
    ["a", "b", "c"].map((name) => put(name).then(committed)),
  );
  expect(seenDuring).toEqual([]);
  expect(results.map(({ value, reason }) => value?.join() ?? reason.message)).toEqual([
    "a,c",
    "b fails",
    "a,c",
  ]);
});

it("refuses a database from a newer release", async () => {
  const { store, path } = await open();
  await store.write((tx) => sql`insert into migrations values (999)`.execute(tx));
  await expect(openSqlite(path)).rejects.toMatchObject({ code: "database_too_new" });
});

it("answers every request through indexes, and never scans or sorts the relay's cards", async () => {
  const statements = watchStatements();
  const { api, post, leave, env, ana, ben } = await world();
  const id = await leave(ana, ben, { body: "one two" });
  await post(ben, { reply_to: id }, { "idempotency-key": "k" });
  await post(ben, { reply_to: id, confirmation: "unanswered" });
  for (const path of ["/inbox", "/inbox?status=all", "/inbox?query=one+two", "/unread", "/sent"])
    await api(path, { token: ben.token });
  await api(`/cards/${id}/read`, { token: ben.token, body: {} });

  const queries = new Set(
    statements().filter((text) => /^(select|update|delete).*"card/.test(text)),
  );
  const database = new Database(join(env.RELAY_DATA_DIR, "relay.db"), { readonly: true });
  onTestFinished(() => database.close());
  expect(queries.size).toBeGreaterThan(12);
  for (const query of queries) {
    const parameters = (query.match(/\?/g) ?? []).map(() => 1);
    const plan = database.prepare(`explain query plan ${query}`).all(parameters);
    // The queue of cards to index is read from its head, and a branch is one page long.
    const steps = plan
      .map(({ detail }) => detail)
      .filter((step) => !/cards_to_index|branch/.test(step));
    expect(steps.join("\n"), query).not.toMatch(/SCAN|TEMP B-TREE|\(rowid[<>]/);
  }
});
