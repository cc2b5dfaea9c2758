import { once } from "node:events";
import { request } from "node:http";
import { describe, expect, it } from "vitest";
import { binOf, run, start } from "../../../test/support/commands.js";
import { readCard, resolveCard } from "../src/mail/reading.js";
import { expireCards } from "../src/workers/retention.js";
import { DATABASES, sqlite } from "./databases.js";
import { apiAt, eventually, instance, later, world } from "./world.js";

const DAY_MS = 86_400_000;

async function launch(settings) {
  const env = { ...(await sqlite()), PORT: "0", ...settings };
  const ready = /listening on (\S+)\n/;
  const { match, child, output } = await start(binOf("relay"), [], { env, ready });
  const added = await run(binOf("relay"), ["account", "add", "Ben", "--json"], { env });
  const logs = () => output().match(/^\{.*\}$/gm) ?? [];
  return { origin: match[1], child, logs, ...JSON.parse(added.stdout) };
}

it("logs requests as JSON, with no token, link or card text", async () => {
  const relay = await launch({ RELAY_LOG_LEVEL: "debug" });
  const { origin, address, agentToken: token, signInUrl, logs } = relay;
  const api = apiAt(origin);
  const { json } = await api("/cards", { body: { address, title: "Private", body: "Private" } });
  await api("/cards", { body: `{"Private":${address}` });
  await api(`/cards/${json.id}/read`, { token, body: {} });
  await api("/inbox?query=Private", { token });
  for (const url of [signInUrl, signInUrl.replace("#", "?"), `${origin}/${token}?${address}`])
    await fetch(url, { redirect: "manual" });
  await eventually(() => expect(logs()).toHaveLength(7));
  expect(logs().map((line) => JSON.parse(line))).toMatchObject([
    { level: "debug", method: "POST", route: "/api/v1/cards", status: 201, ip: "127.0.0.1" },
    { level: "info", status: 400 },
    { route: "/api/v1/cards/:id/read" },
    { route: "/api/v1/inbox" },
    {},
    {},
    { route: "unknown", status: 404 },
  ]);
  expect(logs().join()).not.toMatch(/Private|agc_|\w{22}/);
});

it.skipIf(process.platform === "win32")(
  "finishes a request in hand when told to stop",
  async () => {
    const { origin, address, child, logs } = await launch();
    const sending = request(`${origin}/api/v1/cards`, {
      method: "POST",
      headers: { expect: "100-continue", "content-type": "application/json" },
    });
    await once(sending, "continue");
    const exited = once(child, "close");
    child.kill("SIGTERM");
    await eventually(() => expect(fetch(`${origin}/readyz`)).rejects.toThrow());
    sending.end(JSON.stringify({ address, title: "Last", body: "b" }));
    expect((await once(sending, "response"))[0].statusCode).toBe(201);
    expect((await exited)[0]).toBe(0);
    expect(logs().at(-1)).toContain('"msg":"stopped"');
  },
);

describe.for(DATABASES)("on $name", ({ empty, isMissing }) => {
  const test = it.skipIf(isMissing);

  test("gives metrics only for their own token", async () => {
    const token = "a-long-random-token";
    const { origin, leave, ben } = await world({ ...(await empty()), RELAY_METRICS_TOKEN: token });
    await leave(undefined, ben);
    await fetch(`${origin}/${ben.address}`);
    const scrape = (given) =>
      fetch(`${origin}/metrics`, { headers: given ? { authorization: `Bearer ${given}` } : {} });
    for (const wrong of [undefined, ben.token]) expect((await scrape(wrong)).status).toBe(401);
    const text = await (await scrape(token)).text();
    expect(text.split("\n")).toEqual(
      expect.arrayContaining([
        'relay_request_duration_seconds_count{method="POST",route="/api/v1/cards",status="201"} 1',
        'relay_stored{what="accounts"} 3',
        'relay_stored{what="unread_cards"} 1',
        "relay_database_up 1",
        expect.stringMatching(/^process_resident_memory_bytes \d/),
      ]),
    );
    expect(text).not.toContain("agc_");
  });

  test("deletes only the cards that were resolved long enough ago, whole", async () => {
    const { relay, leave, post, inboxOf, env, ana, ben } = await world(await empty());
    const old = [];
    for (let n = 0; n < 25; n++) old.push(await leave(ana, ben, { body: "zebra" }));
    const reply = (await post(ben, { reply_to: old[0], title: "Reply" })).json.id;
    const recent = await leave(ana, ben, { title: "Recent", body: "kept" });
    await readCard(relay, ben.person, await leave(ana, ben, { title: "Read", body: "kept" }));
    await leave(ana, ben, { title: "Unread", body: "kept" });
    expect((await inboxOf(ben, "query=zebra&limit=50")).cards).toHaveLength(25);
    for (const id of old) await resolveCard(relay, ben.person, id);
    later(2 * DAY_MS);
    await resolveCard(relay, ben.person, recent);
    later(29 * DAY_MS);
    const titles = async () =>
      (await inboxOf(ben, "status=all&limit=50")).cards.map(({ title }) => title);
    await expireCards(relay);
    expect(await titles()).toHaveLength(28);

    await instance({ ...env, RELAY_RETENTION_DAYS: "30" });
    await eventually(async () => expect(await titles()).toEqual(["Unread", "Read", "Recent"]));
    for (const [table, column] of [
      ["card_terms", "terms"],
      ["card_contents", "json"],
    ]) {
      const left = (db) => db.selectFrom(table).selectAll().where(column, "like", "%zebra%");
      expect(await relay.store.read((db) => left(db).execute())).toEqual([]);
    }
    expect((await readCard(relay, ana.person, reply)).thread_size).toBe(1);
  });
});
