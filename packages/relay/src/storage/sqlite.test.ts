import { cpSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { sql } from "kysely";
import { expect, it, onTestFinished, vi } from "vitest";
import { tempFolder } from "../../../../test/support/folders.js";
import { eventually, instance, world } from "../../test/world.js";
import { deleteAccount } from "../accounts/deletion.js";
import { tableRows } from "../backup/repository.js";
import { discardDraft } from "../mail/drafts.js";
import { sendCard } from "../mail/sending.js";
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
    statements().filter((text) =>
      /^(select|update|delete).*"(envelopes|deliveries|card_)/.test(text),
    ),
  );
  const database = new Database(join(env.RELAY_DATA_DIR, "relay.db"), { readonly: true });
  onTestFinished(() => database.close());
  expect(queries.size).toBeGreaterThan(12);
  for (const query of queries) {
    const parameters = (query.match(/\?/g) ?? []).map(() => 1);
    const plan = database.prepare(`explain query plan ${query}`).all(parameters);
    // A branch is one page long.
    const steps = plan.map(({ detail }) => detail).filter((step) => !/branch/.test(step));
    expect(steps.join("\n"), query).not.toMatch(/SCAN|TEMP B-TREE|\(rowid[<>]/);
  }
});

// Windows lets nobody move an open file.
it.skipIf(process.platform === "win32").each([
  ["deleted", (folder) => rmSync(folder, { recursive: true })],
  ["left without its log", (folder) => rmSync(join(folder, "relay.db-wal"))],
  [
    "replaced by a copy",
    (folder) => {
      renameSync(folder, `${folder}.old`);
      cpSync(`${folder}.old`, folder, { recursive: true });
    },
  ],
])("refuses cards and is not ready once its folder is %s", async (_, change) => {
  const folder = join(tempFolder(), "data");
  const { origin, post, ben } = await world({ RELAY_DATA_DIR: folder, RELAY_LOG_LEVEL: "silent" });
  change(folder);
  expect((await post(undefined, { address: ben.address })).code).toBe("storage_unavailable");
  expect((await fetch(`${origin}/readyz`)).status).toBe(503);
});

it.skipIf(process.platform === "win32")(
  "acknowledges no write during which its folder was replaced, and spares the new folder",
  async () => {
    const env = { RELAY_DATA_DIR: join(tempFolder(), "data"), RELAY_LOG_LEVEL: "silent" };
    const old = await instance(env);
    const moving = old.relay.store.write("everything", async () =>
      rmSync(env.RELAY_DATA_DIR, { recursive: true }),
    );
    await expect(moving).rejects.toMatchObject({ code: "storage_unavailable" });
    await world(env);
    await old.close();
    expect(readdirSync(env.RELAY_DATA_DIR)).toContain("relay.db-wal");
  },
);

it("leaves no deleted text in its files", async () => {
  const { relay, env, leave, ana, ben, eve } = await world({
    RELAY_SENDS_PER_MINUTE: "0",
  });
  const isOnDisk = (word) =>
    readdirSync(env.RELAY_DATA_DIR)
      .filter((name) => !name.endsWith("-shm"))
      .some((name) => readFileSync(join(env.RELAY_DATA_DIR, name)).includes(word));
  const send = ({ address }, word, n) =>
    sendCard(relay, undefined, {
      address,
      title: `${word}${n}`,
      body: `${word} `.repeat(n * 3 + 1),
    });
  await Promise.all(
    Array.from({ length: 600 }, (_, n) => (n % 2 ? send(ben, "quagga", n) : send(eve, "zebra", n))),
  );
  await eventually(async () =>
    expect(await relay.store.read((db) => tableRows.all(db, "card_terms"))).toHaveLength(600),
  );
  const draft = await leave(ana, eve, { body: "okapi", confirmation: "unanswered" });
  expect(["quagga", "okapi"].map(isOnDisk)).toEqual([true, true]);
  await discardDraft(relay, ana.person, draft);
  expect(isOnDisk("okapi")).toBe(false);
  await deleteAccount(relay, ben.person);
  expect(["quagga", "zebra"].map(isOnDisk)).toEqual([false, true]);
  // Only a rewrite reaches the stray copies, which SQLite leaves in about one such run in twelve.
  const { rows } = await relay.store.read((db) => sql`pragma freelist_count`.execute(db));
  expect(rows).toEqual([{ freelist_count: 0 }]);
});
