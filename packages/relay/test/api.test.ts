import { sql } from "kysely";
import { expect, it, vi } from "vitest";
import { buildApp } from "../src/http/app.js";
import { revokeAgentToken } from "../src/identity/grants.js";
import { mintAddress, revokeAddress } from "../src/mail/addresses.js";
import { readCard, resolveCard } from "../src/mail/reading.js";
import { sendCard } from "../src/mail/sending.js";
import { withdrawCard } from "../src/mail/sent.js";
import { indexCards } from "../src/workers/indexing.js";
import { sweep } from "../src/workers/sweep.js";
import { sqlite } from "./databases.js";
import { signedIn } from "./visitor.js";
import { clientOf, eventually, hostedAt, instance, later, world } from "./world.js";

const key = (value) => ({ "idempotency-key": value });
const titles = ({ cards }) => cards.map(({ title }) => title);

it("stores one card for one key, for each sender", async () => {
  const { post, inboxOf, ana, ben } = await world();
  const card = { address: ben.address, title: "Once" };
  const replies = await Promise.all([1, 2, 3].map(() => post(undefined, card, key("k"))));
  for (const { status, json } of replies)
    expect([status, json]).toEqual([201, { id: replies[0].json.id }]);
  expect((await post(undefined, { ...card, body: "Other" }, key("k"))).status).toBe(409);
  expect((await post(ana, card, key("k"))).json.id).not.toBe(replies[0].json.id);
  expect((await inboxOf(ben)).cards.map(({ from }) => from)).toEqual(["Ana", undefined]);
});

it("merges a token's equal cards without a key for ten minutes, by contact or by address", async () => {
  const { post, ana, ben, eve } = await world();
  const { id } = (await post(ana, { contact: "BEN", title: "Same" })).json;
  const again = (to) => post(ana, { address: to.address, title: "Same" });
  expect((await again(ben)).json).toEqual({ id, duplicate: true });
  expect((await again(eve)).status).toBe(201);
  later(601_000);
  expect((await again(ben)).status).toBe(201);
});

it("delivers the same words again under a new key, and without one once they were seen", async () => {
  const { post, inboxOf, relay, ana, ben } = await world();
  const send = (headers) => post(ana, { contact: "ben", title: "Deploy is done" }, headers);
  await resolveCard(relay, ben.person, (await send()).json.id);
  await readCard(relay, ben.person, (await send()).json.id);
  const replies = [await send(), await send(key("a")), await send(key("b")), await send(key("a"))];
  expect(replies.map(({ status }) => status)).toEqual([201, 201, 201, 201]);
  expect(replies[3].json).toEqual(replies[1].json);
  expect((await inboxOf(ben, "status=all")).cards).toHaveLength(5);
});

it("delivers each call of send_card, and a repeated request to /mcp once", async () => {
  const { agentOf, origin, inboxOf, ana, ben } = await world();
  const card = { to: "ben", title: "Deploy is done", body: "b" };
  for (const hosted of [false, true]) {
    const { call } = await agentOf(ana, { hosted });
    for (const _ of [1, 2]) expect((await call("send_card", card)).text).toMatch(/^Sent/);
  }
  expect((await inboxOf(ben)).unread).toBe(4);
  const { url, headers } = hostedAt(origin, ana);
  const { call } = await clientOf({ url, headers: { ...headers, ...key("k") } });
  expect((await call("send_card", card)).text).toBe((await call("send_card", card)).text);
  expect((await inboxOf(ben)).unread).toBe(5);
});

it("delivers the same words from a new web form, and a form that is posted twice once", async () => {
  const { origin, inboxOf, ana, ben } = await world();
  const browser = await signedIn([origin], ana);
  for (const _ of [1, 2]) {
    const [, key] = /name="key" value="([^"]+)/.exec((await browser.get("/compose")).text);
    const send = () => browser.post("/compose", { key, to: "ben", title: "Done", body: "b" });
    expect((await send()).to).toBe((await send()).to);
  }
  expect((await inboxOf(ben)).unread).toBe(2);
});

it("answers a retry with its card after the address was revoked, and refuses all else", async () => {
  const { post, leave, relay, ana, ben, eve } = await world();
  const sends = [
    [undefined, { address: ben.address }],
    [ana, { address: ben.address }],
    [ana, { contact: "ben" }],
    [ana, { reply_to: await leave(ana, ben) }],
  ];
  const sendAll = (fields, prefix = "k") =>
    Promise.all(
      sends.map(async ([from, target], n) => {
        const { json, status } = await post(from, { ...target, ...fields }, key(prefix + n));
        return json.id ?? status;
      }),
    );
  const ids = await sendAll({ title: "Once" });
  expect(ids).toEqual(sends.map(() => expect.stringMatching(/^card_/)));
  for (const { person, addressId } of [ben, eve]) await revokeAddress(relay, person, addressId);
  expect(await sendAll({ title: "Once" })).toEqual(ids);
  expect(await sendAll({ title: "Other" })).toEqual([403, 403, 403, 403]);
  expect(await sendAll({ title: "Once" }, "new")).toEqual([403, 403, 403, 403]);
  expect((await post(ana, { address: eve.address, title: "Once" }, key("k1"))).status).toBe(403);
  expect((await post(ana, { contact: "none", title: "Once" }, key("k2"))).status).toBe(404);
});

it("refuses bad input, says why, and stores nothing", async () => {
  const { post, api, inboxOf, ana, ben } = await world();
  const attachment = { name: "a", text: "b" };
  for (const [fields, status, words] of [
    [{ title: "a\nb" }, 400, "title: must be one line"],
    [{ title: "x".repeat(201) }, 400, "over 200"],
    [{ body: undefined }, 400, "body"],
    [{ body: "a\0" }, 400, "NUL"],
    [{ context: "\ud800" }, 400, "invalid Unicode"],
    [{ due: "2027-02-30" }, 400, "due"],
    [{ due: `2027-01-31T17:00:00.${"1".repeat(500_000)}Z` }, 400, "due: is over 40 characters"],
    [{ attachments: [{ name: "a" }] }, 400, "either text or path"],
    [{ attachments: Array(21).fill(attachment) }, 400, "20"],
    [{ [ben.address]: 1 }, 400, "agc_buzon_…"],
    [{ address: undefined }, 400, "exactly one"],
    [{ address: "ben" }, 400, "address: must be"],
    [{ address: ana.token }, 400, "Never share"],
    [{ address: `agc_buzon_${"x".repeat(32)}` }, 403, "new address"],
    [{ body: "é".repeat(2 ** 19) }, 413, "1 MiB"],
    [{ body: "x".repeat(12 * 2 ** 20) }, 413, "1 MiB"],
  ]) {
    const refused = await post(undefined, { address: ben.address, ...fields });
    const { message, next } = refused.json.error;
    expect([refused.status, `${message} ${next}`]).toEqual([
      status,
      expect.stringContaining(words),
    ]);
  }
  for (const body of [`{"address":${ben.address}}`, "[]", "", Buffer.from('{"a":"é"}', "latin1")]) {
    const { code, json } = await api("/cards", { body });
    expect(code).toBe("invalid_request");
    expect(json.error.message).not.toContain("agc_");
  }
  for (const query of ["limit=0", "cursor=x", "status=new", "wait_seconds=51", "query=%00"])
    expect((await api(`/inbox?${query}`, { token: ben.token })).code).toBe("invalid_request");
  expect(await inboxOf(ben)).toEqual({ unread: 0, cards: [] });
});

it("does not repeat a malformed URL, which may hold a token", async () => {
  const { api, ben } = await world();
  const { status, code, json } = await api(`/cards/${ben.token}%zz/read`, { body: {} });
  expect([status, code]).toEqual([400, "invalid_request"]);
  expect(JSON.stringify(json)).not.toContain("agc_");
});

it("reads a body as shells and editors save it", async () => {
  const { api, inboxOf, ben } = await world();
  const card = { address: ben.address, title: "😀".repeat(200), body: "ñ", due: null };
  const json = JSON.stringify(card);
  const headers = { "content-type": "application/x-www-form-urlencoded" };
  for (const body of [json, `\ufeff${json}\r\n`, Buffer.from(`\ufeff${json}`, "utf16le")])
    expect((await api("/cards", { body, headers })).status).toBe(201);
  expect(titles(await inboxOf(ben))).toEqual(Array(3).fill(card.title));
});

it("limits only the sender that floods, on every instance, for a minute", async () => {
  const { post, relay, env, ana, ben } = await world({ RELAY_SENDS_PER_MINUTE: "2" });
  const card = { address: ben.address, title: "t", body: "b" };
  const second = await instance(env);
  await post(undefined, card);
  await post(undefined, card);
  const refused = await second.api("/cards", { body: card });
  expect(refused.status).toBe(429);
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  const { address } = await mintAddress(relay, ben.person, "ci");
  expect((await post(undefined, { address })).status).toBe(201);
  expect((await post(ana, card)).status).toBe(201);
  later(61_000);
  expect((await post(undefined, card)).status).toBe(201);
  await sweep(relay);
  const windows = await relay.store.read((db) =>
    db.selectFrom("rate_windows").selectAll().execute(),
  );
  expect(windows).toMatchObject([{ used: 1 }]);
});

it("gives one address a tenth of the inbox, and makes room as cards are resolved", async () => {
  const { post, relay, ben, inboxOf } = await world({ RELAY_INBOX_LIMIT: "20" });
  const fill = async () => {
    const { address } = await mintAddress(relay, ben.person, "one more");
    const replies = await Promise.all([1, 2, 3].map(() => post(undefined, { address })));
    return replies.map(({ code }) => code ?? "sent").sort();
  };
  for (let filled = 0; filled < 10; filled++)
    expect(await fill()).toEqual(["inbox_full", "sent", "sent"]);
  expect(await fill()).toEqual(Array(3).fill("inbox_full"));
  const { unread, cards } = await inboxOf(ben);
  expect(unread).toBe(20);
  await resolveCard(relay, ben.person, cards[0].id);
  expect(await fill()).toEqual(["inbox_full", "inbox_full", "sent"]);
});

it("says when the disk is full, keeps what it acknowledged, and recovers", async () => {
  const { post, relay, inboxOf, ben } = await world({
    ...(await sqlite()),
    RELAY_LOG_LEVEL: "silent",
  });
  const capPages = (pages) =>
    relay.store.read((db) => sql`pragma max_page_count = ${sql.lit(pages)}`.execute(db));
  const large = { address: ben.address, title: "Large", body: "x".repeat(500_000) };
  await capPages(1);
  const [refused, ...small] = await Promise.all([
    post(undefined, large, key("k")),
    ...[1, 2, 3].map(() => post(undefined, { address: ben.address })),
  ]);
  expect([refused.status, refused.code]).toEqual([507, "storage_full"]);
  await capPages(1_000_000);
  expect((await post(undefined, large, key("k"))).status).toBe(201);
  const { unread, cards } = await inboxOf(ben);
  const acknowledged = small.filter(({ status }) => status === 201).length + 1;
  expect([unread, cards.length]).toEqual([acknowledged, acknowledged]);
});

it("pages through cards of one instant exactly once, across arrivals and restarts", async () => {
  const first = await world({ RELAY_SENDS_PER_MINUTE: "0" });
  const { ben, env } = first;
  const card = { address: ben.address, title: "t", body: "b" };
  later(0);
  const sent = [];
  while (sent.length < 120) sent.push(await sendCard(first.relay, undefined, card));
  const seen = [];
  let running = first;
  let cursor;
  do {
    const path = `/inbox?limit=50${cursor ? `&cursor=${cursor}` : ""}`;
    const { json } = await running.api(path, { token: ben.token });
    seen.push(...json.cards.map(({ id }) => id));
    cursor = json.cursor;
    await running.api("/cards", { body: card });
    await running.api(`/cards/${sent[seen.length % 120].id}/read`, { token: ben.token, body: {} });
    await running.close();
    running = await instance(env);
  } while (cursor);
  expect(seen).toEqual(sent.map(({ id }) => id).reverse());
});

it("searches one inbox, in any script and in every field", async () => {
  const { leave, inboxOf, relay, ana, ben, eve } = await world();
  const id = await leave(ana, ben, { title: "zh", body: "发布前先跑lint检查" });
  await leave(eve, ben, { title: "es", context: "La migración usa pnpm" });
  await leave(eve, ben, { title: "file", attachments: [{ name: "notes", text: "C++ pnpm" }] });
  await leave(ana, eve, { title: "not Ben's", body: "发布 pnpm" });
  await resolveCard(relay, ben.person, id);
  const found = async (query, more = "") =>
    titles(await inboxOf(ben, `query=${encodeURIComponent(query)}${more}`));
  for (const query of ["发布", "检查", "查", "lint", "ana"])
    expect(await found(query)).toEqual(["zh"]);
  expect(await found("PNPM migracion")).toEqual(["es"]);
  expect(await found("c++")).toEqual(["file"]);
  for (const query of ['"', "%", "pnpm 发布", "a.b("]) expect(await found(query)).toEqual([]);
  expect(await found("发布", "&status=open")).toEqual([]);
  const { cursor } = await inboxOf(ben, "query=pnpm&limit=1");
  expect(await found("pnpm", `&cursor=${cursor}`)).toEqual(["es"]);
});

it("finds every word of the largest card, in any case, and wants every word of a long query", async () => {
  const { leave, inboxOf, relay, ana, ben } = await world();
  const words = Array.from({ length: 60_000 }, (_, n) => n).join(" ");
  const id = await leave(ana, ben, { title: "Large", body: `${words} javascript` });
  await leave(ana, ben, { title: "Marks", body: `a${"\u0301\u0323".repeat(250_000)} zebra` });
  const found = async (query) => titles(await inboxOf(ben, `query=${encodeURIComponent(query)}`));
  const many = Array.from({ length: 40 }, (_, n) => 100 + n).join(" ");
  for (const query of ["JavaScript", "59999", `${many} 7`])
    expect(await found(query)).toEqual(["Large"]);
  expect([await found(`${many} q`), await found("zebra")]).toEqual([[], ["Marks"]]);
  await withdrawCard(relay, ana.person, id);
  expect(await found("59999")).toEqual([]);
});

it("gives cursors that say nothing of other people's traffic", async () => {
  const { api, leave, inboxOf, ana, ben } = await world();
  for (let n = 0; n < 3; n++) await leave(ana, ben);
  const first = (await inboxOf(ben, "limit=1")).cursor;
  const second = (await inboxOf(ben, `limit=1&cursor=${first}`)).cursor;
  const ofSender = (await api("/sent?limit=1", { token: ana.token })).json.cursor;
  expect(Math.abs(first - second)).toBeGreaterThan(1000);
  expect(Math.abs(first - ofSender)).toBeGreaterThan(1000);
  const sent = await api(`/sent?cursor=${ofSender}`, { token: ana.token });
  expect(titles(sent.json)).toEqual(["Card 2", "Card 1"]);
});

it("finds the cards of a backlog, whether or not they are indexed yet", async () => {
  const { relay, inboxOf, ben, eve } = await world({ RELAY_SENDS_PER_MINUTE: "0" });
  const send = ({ address }, n) => {
    const body = n === 7 ? Array.from({ length: 40_000 }, (_, at) => at).join(" ") : "constructor";
    return sendCard(relay, undefined, { address, title: `${n}`, body });
  };
  await Promise.all(Array.from({ length: 280 }, (_, n) => send(n % 20 ? ben : eve, n)));
  expect(titles(await inboxOf(ben, "query=279"))).toEqual(["279", "7"]);
  expect(titles(await inboxOf(eve, "query=constructor+20"))).toEqual(["20"]);
});

it("indexes every inbox's cards in the background", async () => {
  const { leave, relay, ben, eve } = await world();
  for (const to of [ben, eve, ben]) await leave(undefined, to, { body: "zebra" });
  const stored = (db) => db.selectFrom("card_terms").select("terms").execute();
  await eventually(async () =>
    expect(await relay.store.read(stored)).toEqual(
      [1, 2, 3].map((n) => ({ terms: ` card ${n} zebra ` })),
    ),
  );
});

it("ends a wait on mail, on time, on revocation and on stopping", async () => {
  const { api, leave, relay, close, ana, ben, eve } = await world();
  const listen = vi.spyOn(relay.store.wakeups, "listen");
  const announce = vi.spyOn(relay.store.wakeups, "announce");
  const waits = [
    api("/inbox?wait_seconds=50", { token: ben.token }),
    api("/unread?wait_seconds=50", { token: eve.token }),
    api("/unread?wait_seconds=50", { token: ana.token }),
  ];
  await eventually(() => expect(listen).toHaveBeenCalledTimes(3));
  expect((await api("/unread?wait_seconds=0.05", { token: ben.token })).json).toEqual({
    unread: 0,
  });
  await leave(undefined, ben, { title: "Awaited" });
  expect(announce).toHaveBeenCalledWith(ben.person.accountId);
  expect(titles((await waits[0]).json)).toEqual(["Awaited"]);
  await revokeAgentToken(relay, eve.person, eve.agent.grantId);
  await leave(undefined, eve);
  expect((await waits[1]).status).toBe(401);
  await close();
  expect((await waits[2]).json).toEqual({ unread: 0 });
});

it("names RELAY_PUBLIC_URL when it refuses a Host or an Origin", async () => {
  const app = buildApp((await world()).relay);
  for (const headers of [{ host: "other.example" }, { origin: "https://other.example" }]) {
    const refusal = await app.inject({ url: "/healthz", headers });
    expect(refusal.statusCode).toBe(403);
    expect(refusal.json().error.message).toContain("RELAY_PUBLIC_URL");
  }
  await app.close();
});

it("matches prefixes and plurals alike before and after a card is indexed", async () => {
  const { leave, inboxOf, relay, ana, ben } = await world();
  const id = await leave(ana, ben, { title: "Facturas", body: "policy luz cities 4120 发布 𠮷野" });
  const wanted = {
    factura: 1,
    fa: 1,
    policies: 1,
    luces: 1,
    city: 1,
    布: 1,
    𠮷: 1,
    412: 0,
    f: 0,
    actura: 0,
  };
  for (const prepare of [() => {}, () => indexCards(relay, [id])]) {
    await prepare();
    for (const [query, count] of Object.entries(wanted))
      expect((await inboxOf(ben, `query=${encodeURIComponent(query)}`)).cards, query).toHaveLength(
        count,
      );
  }
});
