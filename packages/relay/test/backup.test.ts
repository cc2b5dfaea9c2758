import {
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { sql } from "kysely";
import { describe, expect, it } from "vitest";
import { binOf, run } from "../../../test/support/commands.js";
import { DRILL_FACTOR } from "../../../test/support/drill.js";
import { tempFolder } from "../../../test/support/folders.js";
import { backUp } from "../src/backup/backup.js";
import { restore } from "../src/backup/restore.js";
import { ALL_TABLES, tablesThatAre } from "../src/backup/tables.js";
import { blockSender } from "../src/mail/blocks.js";
import { newChannel } from "../src/notices/channels.js";
import { settingsFrom } from "../src/settings.js";
import { migrate, SCHEMA, schemaOf } from "../src/storage/migrate.js";
import { openStore } from "../src/storage/open.js";
import { DATABASES, sqlite } from "./databases.js";
import { NO_LIMITS, sendUnderLoad, wholeInbox } from "./load.js";
import { browserOf, remoteHost } from "./remote-host.js";
import { PASSWORD, signedIn, visitor } from "./visitor.js";
import { instance, world } from "./world.js";

const bin = binOf("relay");
const SAVED = tablesThatAre("saved", ALL_TABLES);
const newFile = () => join(tempFolder(), "relay.backup");
const textOf = (file) => gunzipSync(readFileSync(file)).toString();

/** The rows of `tables`, in an order that no database decides. */
async function contents({ store }, tables = SAVED) {
  const all = {};
  for (const table of tables) {
    const rows = await store.read((db) => db.selectFrom(table).selectAll().execute());
    all[table] = rows.map((row) => JSON.stringify(row)).sort();
  }
  return all;
}

/** A relay with something in every table that is saved. */
async function busyWorld(env) {
  const made = await world({ ...env, ...NO_LIMITS });
  const { relay, leave, ana, ben, eve } = made;
  const card_id = await leave(ana, ben, { title: "发布 😀", body: "zebra \u2028 \\ \"'\r\n" });
  await leave(ana, ben, { confirmation: "unanswered", body: "zebra" });
  await blockSender(relay, ben.person, await leave(eve, ben));
  await (await remoteHost([made.origin])).connect(await browserOf(made, ana));
  // peers.test.ts makes these by real crossings, and restores them.
  const [account_id, name, tomorrow] = [
    ana.person.accountId,
    "Zoe@far.invalid",
    Date.now() + 86_400_000,
  ];
  const message = { peer: "https://far.invalid", type: "state", card_seq: 1, account_id };
  // Eve has no cards, so no worker changes it.
  const address = { kind: "email", label: "eve@example.com", target: "eve@example.com" };
  const channel = newChannel(eve.person, { language: "es", timeZone: "Europe/Madrid" }, address);
  await relay.store.write("everything", async (tx) => {
    for (const [table, row] of Object.entries({
      remote_owners: { account_id, address_id: "raddr_1", name },
      remote_blocks: { account_id, blocked_id: "remote_1", name },
      remote_holders: { address_id: ana.addressId, holder_id: "remote_2" },
      peer_messages: { ...message, created_at: Date.now(), send_at: tomorrow },
      notice_channels: channel,
      notice_reminders: { channel_id: channel.id, card_id, remind_at: tomorrow },
      push_keys: { public_key: "public", private_key: "private" },
      peer_arrivals: { key: "https://far.invalid card_1", keep_until: tomorrow },
    }))
      await tx.insertInto(table).values(row).execute();
  });
  return made;
}

async function savedWorld(env) {
  const made = await busyWorld(env);
  const [file, settings] = [newFile(), settingsFrom(made.env)];
  await backUp(settings, file);
  return { ...made, file, settings };
}

describe.for(DATABASES)("from $name", (source) => {
  const test = it.skipIf(source.isMissing);

  test("knows what to do with every table, and orders them by their references", async () => {
    const { relay } = await instance(await source.empty());
    const { store } = relay;
    const tables = await store.read(store.tableNames);
    expect(tables.sort()).toEqual([...ALL_TABLES, "migrations"].sort());
    // PostgreSQL refuses to drop a table that another still refers to.
    await store.write("everything", async (tx) => {
      for (const table of ALL_TABLES.toReversed()) await tx.schema.dropTable(table).execute();
    });
  });

  describe.for(DATABASES)("to $name", (target) => {
    const test = it.skipIf(source.isMissing || target.isMissing);

    test("moves every saved row", async () => {
      const { relay, file, ana, ben } = await savedWorld(await source.empty());
      const env = await target.empty();
      expect(await restore(settingsFrom(env), file, { move: true })).toMatchObject({
        accounts: 3,
        cards: 3,
      });
      const restored = await instance(env);
      const before = await contents(relay);
      expect(SAVED.filter((table) => before[table].length === 0)).toEqual([]);
      expect(await contents(restored.relay)).toEqual(before);

      const card = { contact: "ben", title: "After", body: "zebra" };
      expect((await restored.api("/cards", { token: ana.token, body: card })).status).toBe(201);
      const { cards } = (await restored.api("/inbox?query=zebra", { token: ben.token })).json;
      expect(cards.map(({ title }) => title)).toEqual(["After", "发布 😀"]);
    });
  });

  it.skipIf(DATABASES.some(({ isMissing }) => isMissing))(
    "takes a backup under load that restores on either database, with its tokens and passwords",
    async () => {
      const { api, origin, env, ben } = await world({ ...(await source.empty()), ...NO_LIMITS });
      await signedIn([origin], ben);
      const file = newFile();
      const load = sendUnderLoad([api], ben.address);
      for (let n = 1; n <= DRILL_FACTOR; n++) await load.progress(250 * n);
      const before = [...load.acknowledged];
      const saved = await run(bin, ["backup", file], { env });
      await load.stop();
      expect(saved.stdout).toMatch(/^Saved 3 accounts and [\d,]+ cards/);
      expect(load.failures).toEqual([]);
      if (process.platform !== "win32") expect(statSync(file).mode & 0o777).toBe(0o600);
      expect(textOf(file)).not.toContain("agc_");

      for (const target of DATABASES) {
        const into = await target.empty();
        const { status, stderr } = await run(bin, ["restore", file, "--move"], { env: into });
        expect([status, stderr]).toEqual([0, ""]);
        const restored = await instance({ ...into, ...NO_LIMITS });
        const stored = new Map(await wholeInbox(restored.api, ben.token));
        expect(before.filter(([title, id]) => stored.get(title) !== id)).toEqual([]);
        expect([...stored].filter(([title, id]) => load.acknowledged.get(title) !== id)).toEqual(
          [],
        );
        const body = { address: ben.address, title: "After", body: "b" };
        expect((await restored.api("/cards", { body })).status).toBe(201);
        const browser = visitor([restored.origin]);
        await browser.post("/sign-in", { name: "Ben", password: PASSWORD });
        expect((await browser.get("/")).text).toContain("After");
      }
    },
  );

  test("replaces a running relay's accounts only with --force", async () => {
    const { relay, origin, file, settings, leave, ana, ben } = await savedWorld(
      await source.empty(),
    );
    const browser = await signedIn([origin], ben);
    const before = await contents(relay, ["envelopes", "relay_values"]);
    await leave(ana, ben);
    await expect(restore(settings, file)).rejects.toMatchObject({ code: "database_in_use" });
    expect(await browser.isSignedIn()).toBe(true);
    await restore(settings, file, { force: true });
    expect(await browser.isSignedIn()).toBe(false);
    // It was unused when the backup was taken.
    expect((await browser.redeem(ben.signInUrl)).problem).toMatch(/was used/);
    expect(await contents(relay, ["envelopes", "relay_values"])).toEqual(before);
    expect(await leave(ana, ben)).toMatch(/^card_/);
  });

  test("changes nothing when the file is damaged", async () => {
    const { relay, file, settings } = await savedWorld(await source.empty());
    const before = await contents(relay, [...SAVED, "sessions"]);
    const [bytes, text] = [readFileSync(file), textOf(file)];
    const lines = text.trim().split("\n");
    const refuses = async (content, code = "backup_damaged") => {
      writeFileSync(file, content);
      await expect(restore(settings, file, { force: true })).rejects.toMatchObject({ code });
    };
    const cutShort = fc.nat(bytes.length - 1).map((length) => bytes.subarray(0, length));
    const lineLost = fc.nat(lines.length - 1).map((at) => lines.toSpliced(at, 1).join("\n"));
    await fc.assert(
      fc.asyncProperty(fc.oneof(cutShort, lineLost), (content) => refuses(content)),
      { numRuns: 15 },
    );
    for (const content of [
      "",
      "SQLite format 3\0",
      text + text,
      lines.filter((line) => !line.includes('"table":"grants"')).join("\n"),
      gzipSync("x".repeat(20 * 2 ** 20)),
      text.replace('"table":"blocks"', '"table":"relay_values"'),
      text.replace('"name_key"', '"no \\" such column"'),
      lines.with(3, lines[2]).join("\n"),
    ])
      await refuses(content);
    await refuses(text.replace(/"schema":\d+/, '"schema":999'), "backup_too_new");
    expect(await contents(relay, [...SAVED, "sessions"])).toEqual(before);
  });

  test("saves an older release's database as it is, and upgrades it on restoring", async () => {
    const settings = settingsFrom(await source.empty());
    const old = await openStore(settings, { skipMigrations: true });
    await old.write("everything", async (tx) => {
      await migrate(tx, old.dialect, 1);
      await sql`insert into accounts (id, name, name_key, created_at)
        values ('a', 'Ana', 'ana', 1)`.execute(tx);
    });
    const file = newFile();
    await backUp(settings, file);
    expect(await old.read(schemaOf).finally(old.close)).toBe(1);
    const env = await source.empty();
    expect(await restore(settingsFrom(env), file)).toMatchObject({ accounts: 1 });
    expect(await (await instance(env)).relay.store.read(schemaOf)).toBe(SCHEMA);
  });

  test("writes no backup of a database that no relay has used", async () => {
    const file = newFile();
    const refused = backUp(settingsFrom(await source.empty()), file);
    await expect(refused).rejects.toMatchObject({ code: "nothing_to_back_up" });
    expect(readdirSync(dirname(file))).toEqual([]);
  });
});

it("restores a backup that was unpacked and saved again", async () => {
  const { file, relay } = await savedWorld(await sqlite());
  writeFileSync(file, `\ufeff${textOf(file).replaceAll("\n", "\r\n")}\r\n`);
  const env = await sqlite();
  await restore(settingsFrom(env), file, { move: true });
  expect(await contents((await instance(env)).relay)).toEqual(await contents(relay));
});

it("names a file that it cannot use, and never replaces one", async () => {
  const { file, env } = await savedWorld(await sqlite());
  const missing = join(dirname(file), "no", "such");
  const link = join(dirname(file), "link");
  symlinkSync(join(dirname(file), "nothing"), link, "junction");
  for (const [command, path, words] of [
    ["backup", link, "already exists"],
    ["backup", file, "already exists"],
    ["backup", missing, "does not exist"],
    ["restore", missing, "does not exist"],
    ["restore", dirname(file), "is a folder"],
  ]) {
    const { status, stderr } = await run(bin, [command, path], { env });
    expect([status > 0, stderr.includes(path), stderr]).toEqual([
      true,
      true,
      expect.stringContaining(words),
    ]);
  }
  expect(existsSync(missing)).toBe(false);
});
