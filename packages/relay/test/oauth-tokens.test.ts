import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { hideTokens } from "@mcp-cards/mailbox-protocol";
import { describe, expect, it, vi } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { deleteAccount } from "../src/accounts/deletion.js";
import { backUp } from "../src/backup/backup.js";
import { tableRows } from "../src/backup/repository.js";
import { restore } from "../src/backup/restore.js";
import { ApiError } from "../src/errors.js";
import { resetAccount, setDisabled } from "../src/identity/accounts.js";
import { listActivity } from "../src/identity/activity.js";
import { listAgentTokens, revokeAgentToken } from "../src/identity/grants.js";
import { clientRows } from "../src/oauth/repository.js";
import { settingsFrom } from "../src/settings.js";
import { sweep } from "../src/workers/sweep.js";
import { DATABASES, sqlite } from "./databases.js";
import { browserOf, CALLBACK, opens, ping, remoteHost } from "./remote-host.js";
import { clientOf, instance, later, world, YES } from "./world.js";

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const REFUSED = { status: 400, error: "invalid_grant" };
const TABLES = ["clients", "codes", "connections", "access_tokens"].map((name) => `oauth_${name}`);

/** Ana's browser and a host. On PostgreSQL, the host's requests alternate between two instances. */
async function setUp(env) {
  const made = await world(env);
  const { relay, ana } = made;
  const others = env.DATABASE_URL
    ? [(await instance({ ...env, RELAY_PUBLIC_URL: made.origin })).origin]
    : [];
  return {
    ...made,
    browser: await browserOf(made, ana),
    host: await remoteHost([made.origin, ...others]),
    grants: async () =>
      (await listAgentTokens(relay, ana.person)).filter(
        ({ origin, revoked_at }) => origin === "oauth" && !revoked_at,
      ),
    lastEvent: async () => (await listActivity(relay, ana.person)).entries[0].event,
    rowsOf: (table) => relay.store.read((db) => tableRows.all(db, table)),
  };
}

async function backupOf(env) {
  const file = join(tempFolder(), "relay.backup");
  await backUp(settingsFrom(env), file);
  return file;
}

describe.for(DATABASES)("on $name", ({ empty, isMissing }) => {
  const test = it.skipIf(isMissing);

  test("a code gives tokens once, and to its own client and verifier alone", async () => {
    const { origin, browser, host, grants, lastEvent } = await setUp(await empty());
    const code = await host.codeFrom(browser);
    expect(await grants()).toEqual([]);
    const wrong = { code_verifier: "x".repeat(43) };
    const { client_id } = (await remoteHost([origin])).client;
    for (const fields of [wrong, { code_verifier: undefined }, { client_id }])
      expect(await host.redeem(code, fields)).toMatchObject(REFUSED);
    expect((await host.redeem(code, { redirect_uri: `${CALLBACK}2` })).status).toBe(400);
    expect((await host.redeem(code, { resource: "https://other.test/mcp" })).error).toBe(
      "invalid_target",
    );

    const tokens = await host.redeem(code, { resource: `${origin}/mcp` });
    expect(tokens).toMatchObject({ status: 200, token_type: "Bearer", scope: "mailbox" });
    expect(tokens.headers.get("cache-control")).toBe("no-store");
    await host.redeem(code, wrong);
    expect(await opens(origin, tokens)).toBe(true);
    expect(await host.redeem(code)).toMatchObject(REFUSED);
    expect([await opens(origin, tokens), await lastEvent()]).toEqual([false, "host_copied"]);

    const raced = await host.codeFrom(browser);
    const answers = await Promise.all(Array.from({ length: 8 }, () => host.redeem(raced)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, ...Array(7).fill(400)]);

    const stale = await host.codeFrom(browser);
    later(6 * MINUTE);
    expect(await host.redeem(stale)).toMatchObject(REFUSED);
  });

  test("refreshing survives twins and lost replies, and a copied token ends the grant", async () => {
    const { origin, browser, host, grants, lastEvent } = await setUp(await empty());
    const first = await host.connect(browser);
    later(HOUR);
    expect(await opens(origin, first)).toBe(false);
    const twins = await Promise.all(Array.from({ length: 6 }, () => host.refresh(first)));
    expect(new Set([first, ...twins].map((one) => one.refresh_token)).size).toBe(2);
    for (const twin of twins) expect(await opens(origin, twin)).toBe(true);

    const lost = await host.refresh(twins[0], { scope: "mailbox offline_access" });
    later(DAY);
    const retried = await host.refresh(twins[0]);
    expect(await opens(origin, retried)).toBe(true);
    const { client_id } = (await remoteHost([origin])).client;
    expect(await host.refresh(first, { client_id })).toMatchObject(REFUSED);
    expect(await grants()).toHaveLength(1);

    expect(await host.refresh(lost)).toMatchObject(REFUSED);
    expect(await host.refresh(retried)).toMatchObject(REFUSED);
    expect([await opens(origin, retried), await grants()]).toEqual([false, []]);
    expect(await lastEvent()).toBe("host_copied");
  });

  test("tokens end and pause with their grant and account", async () => {
    const made = await setUp(await empty());
    const { relay, origin, browser, host, grants, rowsOf, ana, ben } = made;
    const isDead = async (tokens) =>
      !(await opens(origin, tokens)) && (await host.refresh(tokens)).error === "invalid_grant";
    const revoked = await host.connect(browser);
    await revokeAgentToken(relay, ana.person, (await grants())[0].id);
    expect(await isDead(revoked)).toBe(true);

    const tokens = await host.connect(browser);
    await setDisabled(relay, "Ana", true);
    expect(await isDead(tokens)).toBe(true);
    await setDisabled(relay, "Ana", false);
    const renewed = await host.refresh(tokens);
    expect([await opens(origin, tokens), await opens(origin, renewed)]).toEqual([true, true]);

    const pending = await host.codeFrom(browser);
    await resetAccount(relay, "Ana");
    expect(await isDead(renewed)).toBe(true);
    expect(await host.redeem(pending)).toMatchObject(REFUSED);

    const bens = await host.connect(await browserOf(made, ben));
    for (const { person } of [ana, ben]) await deleteAccount(relay, person);
    expect(await isDead(bens)).toBe(true);
    for (const table of TABLES.slice(1)) expect(await rowsOf(table)).toEqual([]);
  });

  test("the sweep ends what is idle, and keeps the clients that are in use", async () => {
    const { relay, origin, browser, host, grants, rowsOf, lastEvent } = await setUp(await empty());
    const idle = await host.connect(browser, { name: "idle" });
    let busy = await host.connect(browser, { name: "busy" });
    const unused = [];
    for (const _ of [1, 2, 3]) {
      later(1000);
      unused.push((await remoteHost([origin])).client.client_id);
    }
    const clients = async () => (await rowsOf("oauth_clients")).map(({ id }) => id).sort();
    await relay.store.write({}, (tx) => clientRows.trimUnused(tx, relay.store.dialect, 2));
    expect(await clients()).toEqual([host.client.client_id, ...unused.slice(1)].sort());

    for (const _ of [1, 2, 3, 4, 5]) {
      later(80 * DAY);
      busy = await host.refresh(busy);
    }
    expect(await host.refresh(idle)).toMatchObject(REFUSED);
    await sweep(relay);
    expect((await grants()).map(({ name }) => name)).toEqual(["busy"]);
    expect(await lastEvent()).toBe("host_idle");
    expect(await clients()).toEqual([host.client.client_id]);
    expect(await rowsOf("oauth_codes")).toEqual([]);
    expect(await rowsOf("oauth_access_tokens")).toHaveLength(1);
    expect(await opens(origin, busy)).toBe(true);
  });

  test("a restore revives no rotated or revoked token, and a move keeps the host", async () => {
    const { relay, env, origin, browser, host, grants, ana } = await setUp(await empty());
    const revoked = await host.connect(browser);
    const [{ id }] = await grants();
    const old = await host.connect(browser);
    const pending = await host.codeFrom(browser);
    const file = await backupOf(env);
    await revokeAgentToken(relay, ana.person, id);
    const current = await host.refresh(await host.refresh(old));
    await host.post("revoke", { token: old.access_token });
    const newer = await host.redeem(pending);

    await restore(settingsFrom(env), file, { force: true });
    for (const dead of [revoked, old, newer]) expect(await opens(origin, dead)).toBe(false);
    for (const dead of [revoked, newer]) expect(await host.refresh(dead)).toMatchObject(REFUSED);
    expect(await host.redeem(pending)).toMatchObject(REFUSED);
    const kept = await host.refresh(current);
    expect(await opens(origin, kept)).toBe(true);

    const latest = await backupOf(env);
    for (const move of [true, false]) {
      const target = await sqlite();
      await restore(settingsFrom(target), latest, { move });
      const there = await instance(target);
      const moved = await remoteHost([there.origin], host.client.client_id);
      expect(await opens(there.origin, await moved.refresh(kept))).toBe(move);
    }
    expect(await host.refresh(old)).toMatchObject(REFUSED);
  });
});

it("a restore over an older copy of the database revives none of that copy's tokens", async () => {
  const { env, browser, host, close } = await setUp(await sqlite());
  const old = await host.connect(browser);
  await close();
  const copy = await sqlite();
  cpSync(env.RELAY_DATA_DIR, copy.RELAY_DATA_DIR, { recursive: true });
  const at = async (where) => remoteHost([(await instance(where)).origin], host.client.client_id);
  const before = await at(env);
  await before.refresh(await before.refresh(old));
  await restore(settingsFrom(copy), await backupOf(env), { force: true });
  expect(await (await at(copy)).refresh(old)).toMatchObject(REFUSED);
});

it("the send setting, the mark and confirmation belong to the grant, through refreshes", async () => {
  const { origin, browser, host, leave, ana, ben } = await setUp(await sqlite());
  const agent = ({ access_token }, options) =>
    clientOf(
      { url: `${origin}/mcp`, headers: { authorization: `Bearer ${access_token}` } },
      options,
    );
  const send = async (tokens, options) =>
    (
      await (
        await agent(tokens, options)
      ).call("send_card", { to: "ben", title: "Hi", body: "Hi." })
    ).text;
  const tokens = await host.connect(browser);
  expect(await send(tokens)).not.toContain("held");
  await (await agent(tokens)).call("read_card", { id: await leave(ben, ana) });
  const renewed = await host.refresh(tokens);
  expect(await send(renewed)).toContain("held as draft");
  const answer = vi.fn(() => YES);
  expect(await send(renewed, { era: "modern", answer })).not.toContain("held");
  expect(answer).toHaveBeenCalledOnce();
  expect(await send(await host.connect(browser, { setting: "web" }))).toContain("held as draft");
});

it("only an access token opens /mcp, it opens nothing else, and no secret is kept", async () => {
  const { env, origin, api, browser, rowsOf } = await setUp(await sqlite());
  const host = await remoteHost([origin], { token_endpoint_auth_method: "client_secret_post" });
  const { client_secret } = host.client;
  const code = await host.codeFrom(browser);
  const first = await host.redeem(code, { client_secret });
  const { access_token, refresh_token } = await host.refresh(first, { client_secret });
  expect(await opens(origin, { access_token })).toBe(true);
  const both = { authorization: `Bearer ${access_token}`, "x-agent-card-token": "" };
  expect((await ping(origin, both)).status).toBe(200);
  const stored =
    JSON.stringify(await Promise.all([...TABLES, "form_results"].map(rowsOf))) +
    gunzipSync(readFileSync(await backupOf(env)));
  for (const token of [code, client_secret, first.refresh_token, refresh_token, access_token]) {
    expect(await opens(origin, { access_token: token })).toBe(token === access_token);
    expect((await api("/unread", { token })).status).toBe(401);
    expect(hideTokens(token)).toBe("agc_agente_…");
    for (const part of [token.slice(11, 43), token.slice(-32)]) expect(stored).not.toContain(part);
  }
});

it("a client with a secret must show it, to get tokens and to revoke them", async () => {
  const { origin, browser, grants, host: other } = await setUp(await sqlite());
  const host = await remoteHost([origin], { token_endpoint_auth_method: undefined });
  const { client_id, client_secret } = host.client;
  const basic = (secret) => ({ authorization: `Basic ${btoa(`${client_id}:${secret}`)}` });
  const code = await host.codeFrom(browser);
  expect((await host.redeem(code)).error).toBe("invalid_client");
  expect(await host.redeem(code, {}, basic("wrong"))).toMatchObject({
    status: 401,
    error: "invalid_client",
  });
  const tokens = await host.redeem(code, { client_id: undefined }, basic(client_secret));
  expect((await host.refresh(tokens)).error).toBe("invalid_client");
  expect((await host.post("revoke", { token: tokens.refresh_token })).error).toBe("invalid_client");
  for (const token of [tokens.refresh_token, tokens.access_token, "unknown"])
    expect((await other.post("revoke", { token })).status).toBe(200);
  expect(await opens(origin, tokens)).toBe(true);

  await host.post("revoke", { token: tokens.access_token }, basic(client_secret));
  expect([await opens(origin, tokens), (await grants()).length]).toEqual([false, 1]);
  await host.post("revoke", { token: tokens.refresh_token, client_secret });
  expect(await grants()).toEqual([]);
});

it("a refresh that the database fails is no reason to throw the token away", async () => {
  const { relay, origin, browser, host, rowsOf } = await setUp({
    ...(await sqlite()),
    RELAY_LOG_LEVEL: "silent",
  });
  let tokens = await host.connect(browser);
  const write = vi
    .spyOn(relay.store, "write")
    .mockRejectedValue(new ApiError("storage_unavailable"));
  expect(await host.refresh(tokens)).toMatchObject({
    status: 503,
    error: "temporarily_unavailable",
  });
  write.mockRestore();
  for (let count = 0; count < 52; count++) tokens = await host.refresh(tokens);
  expect(await opens(origin, tokens)).toBe(true);
  expect(await rowsOf("oauth_access_tokens")).toHaveLength(50);
});
