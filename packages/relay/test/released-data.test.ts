import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import pg from "pg";
import { describe, expect, it } from "vitest";
import { addAccount } from "../src/accounts/joining.js";
import { restore } from "../src/backup/restore.js";
import { listAccounts } from "../src/identity/accounts.js";
import { settingsFrom } from "../src/settings.js";
import { DATABASES, sqlite } from "./databases.js";
import { PASSWORD, visitor } from "./visitor.js";
import { instance, later } from "./world.js";

// Release 0.1.0 wrote these. Cy and Dee wrote to Ben and deleted their accounts, and a newcomer
// took the name Dee.
const fixture = (name) => fileURLToPath(new URL(`fixtures/0.1.0/${name}`, import.meta.url));
const unpacked = (name) => gunzipSync(readFileSync(fixture(name)));
const SECRETS = JSON.parse(readFileSync(fixture("secrets.json"), "utf8"));
const writtenAt = Date.parse(/"created_at":"([^"]+)/.exec(unpacked("postgres.backup"))[1]);

async function fill({ DATABASE_URL, RELAY_DATA_DIR }) {
  if (!DATABASE_URL)
    return writeFileSync(join(RELAY_DATA_DIR, "relay.db"), unpacked("relay.db.gz"));
  const client = new pg.Client(DATABASE_URL);
  await client.connect();
  await client.query(unpacked("postgres.sql.gz").toString()).finally(() => client.end());
}

async function expectWhole(env, { ana, ben, address }) {
  const { api, relay, origin } = await instance(env);
  expect((await listAccounts(relay)).map(({ name }) => name)).toEqual(["Ana", "Ben", "Dee"]);
  const { cards } = (await api("/inbox", { token: ben })).json;
  expect(cards.map(({ from }) => from)).toEqual(["Dee (deleted)", "Cy", "Ana"]);
  await expect(addAccount(relay, "Cy")).rejects.toMatchObject({ code: "name_taken" });
  expect((await api("/inbox?query=oauth2", { token: ben })).json.cards).toEqual([cards[2]]);
  const body = { contact: "ben", title: "Login", body: "Move to OAuth2", due: "2027-01-31" };
  const retry = await api("/cards", { token: ana, body, headers: { "idempotency-key": "k" } });
  expect(retry.json).toEqual({ id: cards[2].id });
  expect((await api("/cards", { body: { address, title: "t", body: "b" } })).status).toBe(201);
  const browser = visitor([origin]);
  await browser.post("/sign-in", { name: "Ana", password: PASSWORD });
  expect((await browser.get("/drafts")).text).toContain("Draft");
  return origin;
}

describe.for(DATABASES)("$name", ({ name, empty, isMissing }) => {
  const test = it.skipIf(isMissing);
  const kind = name === "SQLite" ? "sqlite" : "postgres";

  test("opens a database of 0.1.0, whose invitations can be pasted", async () => {
    later(writtenAt - Date.now());
    const env = await empty();
    await fill(env);
    const guest = visitor([await expectWhole(env, SECRETS[kind])]);
    expect((await guest.redeem(SECRETS[kind].invitation, { name: "Finn" })).to).toBe("/");
  });

  test.for(["sqlite", "postgres"])("moves a %s backup of 0.1.0", async (source) => {
    const env = await empty();
    await restore(settingsFrom(env), fixture(`${source}.backup`), { move: true });
    await expectWhole(env, SECRETS[source]);
  });

  test("restores a backup of 0.1.0 over its own database", async () => {
    const env = await empty();
    await fill(env);
    await restore(settingsFrom(env), fixture(`${kind}.backup`), { force: true });
    await expectWhole(env, SECRETS[kind]);
  });
});

it("clears the deleted text that 0.1.0 left in the file", async () => {
  const env = await sqlite();
  await fill(env);
  const isOnDisk = () =>
    readdirSync(env.RELAY_DATA_DIR).some((name) =>
      readFileSync(join(env.RELAY_DATA_DIR, name)).includes("quagga"),
    );
  expect(isOnDisk()).toBe(true);
  await (await instance(env)).close();
  expect(isOnDisk()).toBe(false);
});
