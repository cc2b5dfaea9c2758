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
  return { query: async (raw) => (await store.read((db) => raw.execute(db))).rows };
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
