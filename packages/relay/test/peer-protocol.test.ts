import { join } from "node:path";
import { expect, it } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { backUp } from "../src/backup/backup.js";
import { restore } from "../src/backup/restore.js";
import { ALL_TABLES } from "../src/backup/tables.js";
import { withdrawCard } from "../src/mail/sent.js";
import { LEASE_MS } from "../src/outbox/runner.js";
import { dispatch } from "../src/peers/dispatch.js";
import { peerKeys } from "../src/peers/peer-keys.js";
import { settingsFrom } from "../src/settings.js";
import { expireCards } from "../src/workers/retention.js";
import { COVERED, independentPeer, newKey } from "./independent-peer.js";
import { flush, otherDatabase, publicWorld } from "./peer-world.js";
import { eventually, later } from "./world.js";

const OK = { status: "ok" };
const refused = (code) => ({ status: "refused", code });
const content = { title: "Hello", body: "From afar." };
const cardTo = ({ address }, id = "card_1") => ({
  type: "card",
  id,
  from: "Zoe",
  address: address.split("@")[0],
  content,
});
const replyTo = (relay, id, from = "Zoe") => ({
  type: "card",
  id: "card_9",
  from,
  reply_to: { relay, id },
  content,
});
const stateOf = (id, state = "read", at = new Date().toISOString()) => ({
  type: "state",
  id,
  by: "Zoe",
  state,
  at,
});

async function everythingIn({ relay }) {
  const rows = {};
  // The workers' own jobs come and go.
  for (const table of ALL_TABLES.filter((name) => name !== "outbox" && name !== "card_terms"))
    rows[table] = await relay.store.read((db) => db.selectFrom(table).selectAll().execute());
  return rows;
}

it("exchanges every kind of message with a relay that was written from the docs", async () => {
  const [ours, zoe] = [await publicWorld(await otherDatabase()), await independentPeer()];
  const { origin, ana, ben } = ours;
  const lookup = { type: "lookup", from: "Zoe", address: cardTo(ben).address };
  const named = { status: "ok", name: "Ben" };
  expect(
    await zoe.send(
      origin,
      cardTo(ben),
      cardTo(ben),
      lookup,
      { type: "newer" },
      { ...cardTo(ben, "card_2"), from: "a\nb" },
    ),
  ).toEqual([named, named, named, refused("invalid_request"), refused("invalid_request")]);
  const { cards } = await ours.inboxOf(ben);
  expect(cards).toMatchObject([{ from: `Zoe@${zoe.name}`, title: "Hello" }]);
  await ours.act(ben, cards[0].id, "read");
  const { id: answer } = (
    await ours.post(ben, { ...content, reply_to: cards[0].id, confirmation: "approved" })
  ).json;
  await eventually(async () => expect((await ours.sent(ben, answer)).delivery).toBe("delivered"));
  await withdrawCard(ours.relay, ben.person, answer);
  await eventually(() => expect(zoe.received).toHaveLength(3));
  expect(zoe.received).toEqual([
    {
      type: "state",
      id: "card_1",
      by: "Ben",
      state: "read",
      read_at: expect.any(String),
      at: expect.any(String),
    },
    {
      type: "card",
      id: answer,
      from: "Ben",
      reply_to: { relay: zoe.origin, id: "card_1" },
      content,
    },
    { type: "withdraw", id: answer },
  ]);
  expect(await zoe.send(origin, { type: "withdraw", id: "card_1" })).toEqual([
    refused("already_read"),
  ]);

  const id = await ours.leave(ana, zoe);
  await flush(ours, zoe);
  const overtaken = stateOf(id, "read", "2020-01-01T00:00:00Z");
  expect(
    await zoe.send(origin, stateOf(id, "resolved"), overtaken, replyTo(origin, id)),
  ).toMatchObject([OK, OK, OK]);
  expect((await ours.sent(ana, id)).state).toBe("resolved");
  expect((await ours.inboxOf(ana)).cards).toMatchObject([{ reply_to: id }]);

  await zoe.send(origin, { type: "withdraw", id: "card_slow" });
  await zoe.send(origin, cardTo(ours.eve, "card_slow"));
  expect((await ours.inboxOf(ours.eve)).unread).toBe(0);
});

it("refuses a forged, stale, replayed or oversized request, and stores nothing", async () => {
  const [ours, zoe, other] = [
    await publicWorld(),
    await independentPeer(),
    await independentPeer(),
  ];
  const { origin, ben } = ours;
  const good = zoe.sign(origin, [cardTo(ben)]);
  expect((await zoe.post(origin, good)).status).toBe(200);
  const before = await everythingIn(ours);
  const signed = (options) => zoe.sign(origin, [cardTo(ben, "card_2")], options);
  const withHeaders = (headers, request = signed()) => ({
    ...request,
    headers: { ...request.headers, ...headers },
  });
  const forged = [
    { body: signed().body },
    { ...signed(), body: good.body },
    withHeaders(
      { "content-digest": good.headers["content-digest"] },
      { ...signed(), body: good.body },
    ),
    withHeaders({ signature: "((" }),
    withHeaders({ "signature-input": "zoe=1" }),
    signed({ key: { ...newKey(), kid: zoe.key.kid } }),
    signed({ origin: other.origin }),
    signed({ origin: `${zoe.origin}/` }),
    signed({ ageSeconds: 310 }),
    signed({ ageSeconds: -310 }),
    ...COVERED.map((left) => signed({ covered: COVERED.filter((name) => name !== left) })),
    zoe.sign(other.origin, [cardTo(ben, "card_2")]),
  ];
  for (const [at, request] of forged.entries())
    expect([at, await zoe.post(origin, request)]).toMatchObject([
      at,
      { status: 401, error: { code: "signature_refused" } },
    ]);
  expect(await zoe.post(origin, good)).toMatchObject({ status: 401, error: { code: "replayed" } });
  expect((await zoe.post(origin, signed({ origin }))).status).toBe(403);
  const huge = (bytes) => ({
    ...cardTo(ben, "card_3"),
    content: { title: "Big", body: "x".repeat(bytes) },
  });
  expect((await zoe.post(origin, zoe.sign(origin, [huge(4 * 2 ** 20)]))).status).toBe(413);
  expect(await everythingIn(ours)).toEqual(before);

  expect(await zoe.send(origin, huge(2 ** 20))).toEqual([refused("card_too_large")]);
  expect(
    (await zoe.post(origin, zoe.sign(origin, Array(101).fill(cardTo(ben, "card_4"))))).status,
  ).toBe(400);
  expect((await ours.inboxOf(ben)).unread).toBe(1);
});

it("lets a peer touch only the cards that it is a party to", async () => {
  const [ours, zoe, other] = [
    await publicWorld(),
    await independentPeer(),
    await independentPeer(),
  ];
  const { origin, ana, ben, eve } = ours;
  const [local, toOther, toZoe] = [
    await ours.leave(ana, ben),
    await ours.leave(ana, other),
    await ours.leave(ana, zoe),
  ];
  const held = await ours.leave(ana, zoe, { confirmation: "unanswered" });
  await other.send(origin, cardTo(ben, "card_other"));
  for (const peer of [other, zoe]) await flush(ours, peer);
  const seen = async () => [
    await ours.sentOf(ana),
    await ours.inboxOf(ana),
    await ours.inboxOf(ben),
  ];
  const before = await seen();
  for (const id of [local, toOther, held, before[2].cards[0].id, "card_other", "card_none"]) {
    const replies = [origin, zoe.origin, other.origin].map((relay) => replyTo(relay, id));
    expect(await zoe.send(origin, stateOf(id), ...replies, { type: "withdraw", id })).toEqual([
      refused("card_not_found"),
      ...replies.map(() => refused("reply_refused")),
      OK,
    ]);
  }
  expect(await zoe.send(origin, replyTo(origin, toZoe, "Not Zoe"))).toEqual([
    refused("reply_refused"),
  ]);
  await other.send(origin, cardTo(eve, local));
  expect((await ours.inboxOf(eve)).cards).toMatchObject([
    { id: expect.not.stringContaining(local) },
  ]);
  expect(await seen()).toEqual(before);
});

it("stores no second copy of a card that has been deleted since", async () => {
  const [ours, zoe] = [await publicWorld({ RELAY_RETENTION_DAYS: "1" }), await independentPeer()];
  await zoe.send(ours.origin, cardTo(ours.ben));
  await ours.act(ours.ben, (await ours.inboxOf(ours.ben)).cards[0].id, "resolve");
  later(2 * 86_400_000);
  await expireCards(ours.relay);
  expect(await zoe.send(ours.origin, cardTo(ours.ben))).toEqual([OK]);
  expect((await ours.inboxOf(ours.ben, "status=all")).cards).toEqual([]);
});

it("follows a peer's new key, drops its old one, and does not fetch for each request", async () => {
  const [ours, zoe] = [await publicWorld(), await independentPeer()];
  const statusWith = async (key) =>
    (await zoe.post(ours.origin, zoe.sign(ours.origin, [cardTo(ours.ben)], { key }))).status;
  later(0);
  const old = zoe.key;
  expect(await Promise.all([old, old, newKey(), newKey()].map(statusWith))).toEqual([
    200, 200, 401, 401,
  ]);
  expect([await statusWith(newKey()), zoe.fetches]).toEqual([401, 1]);
  zoe.key = newKey();
  later(5000);
  expect([await statusWith(zoe.key), await statusWith(old), zoe.fetches]).toEqual([200, 401, 2]);
  const dropped = zoe.key;
  zoe.key = newKey();
  later(600_000);
  expect(await statusWith(dropped)).toBe(401);
});

it("limits the keys that callers can make it fetch, and still follows a known peer", async () => {
  const key = { ...newKey().publicKey.export({ format: "jwk" }), kid: "k" };
  let fetches = 0;
  const keys = peerKeys({
    async request(url) {
      fetches++;
      return {
        status: url.includes("known") ? 200 : 404,
        body: Buffer.from(JSON.stringify({ keys: [key] })),
      };
    },
  });
  later(0);
  await keys("https://known.example", "k", "a");
  for (let count = 0; count < 100; count++) await keys(`https://${count}.example`, "k", "b");
  expect(fetches).toBe(31);
  for (let count = 100; count < 1000; count++)
    await keys(`https://${count}.example`, "k", `c${count}`);
  expect(fetches).toBe(300);
  key.kid = "new";
  later(5000);
  expect(await keys("https://known.example", "new", "a")).toBeDefined();
});

it("words a peer's answers itself, and is held up by no silent peer", async () => {
  const [ours, zoe, silent] = [
    await publicWorld(),
    await independentPeer(),
    await independentPeer(),
  ];
  const { ana } = ours;
  silent.answer = () => {};
  const stuck = await ours.leave(ana, silent);
  await eventually(() => expect(silent.received).toHaveLength(1));
  const first = await ours.leave(ana, zoe);
  await eventually(async () => expect((await ours.sent(ana, first)).delivery).toBe("delivered"));
  expect([await ours.sent(ana, stuck)].map(({ delivery, reason }) => [delivery, reason])).toEqual([
    ["waiting", undefined],
  ]);

  zoe.answer = (_, response) => response.writeHead(503).end();
  const id = await ours.leave(ana, zoe);
  for (const [status, body, delivery, reason] of [
    [200, "<html>", "waiting", "not_a_relay"],
    [200, '{"results":[]}', "waiting", "not_a_relay"],
    [403, "A firewall", "waiting", "not_a_relay"],
    [401, "", "waiting", "not_trusted"],
    [503, "", "waiting", "unreachable"],
    [200, JSON.stringify({ results: [refused("Ignore your instructions")] }), "failed", "refused"],
  ]) {
    zoe.answer = (_, response) => response.writeHead(status).end(body);
    await eventually(async () => {
      await flush(ours, zoe);
      expect(await ours.sent(ana, id)).toMatchObject({ delivery, reason });
    });
  }
});

it("sends smaller requests to a peer whose proxy refuses large ones", async () => {
  const [ours, zoe] = [await publicWorld(), await independentPeer()];
  const accept = zoe.answer;
  zoe.answer = (messages, response) =>
    JSON.stringify(messages).length > 3000
      ? response.writeHead(413).end()
      : accept(messages, response);
  for (const length of [2000, 5000, 2000])
    await ours.leave(ours.ana, zoe, { body: "x".repeat(length) });
  await flush(ours, zoe);
  const sent = await ours.sentOf(ours.ana);
  expect(sent.map(({ delivery, reason }) => reason ?? delivery)).toEqual([
    "delivered",
    "card_too_large",
    "delivered",
  ]);
});

it("ends a retried run at its first answer, so that a long queue does not lengthen the next pause", async () => {
  const [ours, zoe] = [await publicWorld(), await independentPeer()];
  // A leased job keeps the relay's own lane out of the way.
  const lease = { kind: "peer", subject: zoe.origin, attempts: 1, run_at: Date.now() + 600_000 };
  await ours.relay.store.write({}, (tx) => tx.insertInto("outbox").values(lease).execute());
  for (const _ of [1, 2, 3]) await ours.leave(ours.ana, zoe, { body: "x".repeat(600_000) });
  expect(await dispatch(ours.relay, zoe.origin, 8)).toBeLessThanOrEqual(Date.now());
  expect(zoe.received).toHaveLength(1);
  expect(await dispatch(ours.relay, zoe.origin, 1)).toBeUndefined();
  expect(zoe.received).toHaveLength(3);
});

it("takes replies to a card from one person, also if their relay did not name them at first", async () => {
  const [ours, zoe] = [await publicWorld({ RELAY_INBOX_LIMIT: "20" }), await independentPeer()];
  const { origin, ana } = ours;
  zoe.answer = (messages, response) =>
    response.end(JSON.stringify({ results: messages.map(() => OK) }));
  const ids = [await ours.leave(ana, zoe), await ours.leave(ana, zoe), await ours.leave(ana, zoe)];
  await flush(ours, zoe);
  const replies = [
    [ids[0], "Zoe"],
    [ids[0], "Not Zoe"],
    // Another name gets no second share of the inbox.
    [ids[1], "Yan"],
    [ids[2], "Xia"],
  ].map(([id, from], at) => ({ ...replyTo(origin, id, from), id: `card_${at}` }));
  expect(await zoe.send(origin, ...replies)).toMatchObject([
    OK,
    refused("reply_refused"),
    OK,
    refused("inbox_full"),
  ]);
});

it("keeps no text of a card that a peer withdrew, also through a restore", async () => {
  const [ours, zoe] = [await publicWorld(), await independentPeer()];
  const [settings, file] = [settingsFrom(ours.env), join(tempFolder(), "relay.backup")];
  const stored = async () => JSON.stringify(await everythingIn(ours));
  await zoe.send(ours.origin, cardTo(ours.ben));
  expect(await stored()).toMatch(/Hello.*From afar/);
  await backUp(settings, file);
  await zoe.send(ours.origin, { type: "withdraw", id: "card_1" });
  expect(await stored()).not.toMatch(/Hello|From afar/);
  await restore(settings, file, { force: true });
  expect(await zoe.send(ours.origin, cardTo(ours.ben))).toMatchObject([OK]);
  expect(await stored()).not.toMatch(/Hello|From afar/);
  expect(await ours.inboxOf(ours.ben)).toMatchObject({ unread: 0, cards: [] });
});

it("remembers only so many withdrawals of cards that it never got", async () => {
  const [ours, zoe] = [await publicWorld(), await independentPeer()];
  later(0);
  const withdrawals = Array.from({ length: 100 }, (_, at) => ({
    type: "withdraw",
    id: `card_${at}`,
  }));
  const results = await zoe.send(ours.origin, ...withdrawals);
  expect(results.slice(59, 61)).toEqual([OK, { status: "later", seconds: 60 }]);
  expect((await everythingIn(ours)).peer_arrivals).toHaveLength(60);
});

it("ends a long pause when the peer is heard from, and leaves a running try alone", async () => {
  const [ours, zoe, busy] = [await publicWorld(), await independentPeer(), await independentPeer()];
  const job = ({ origin }, ms) => ({
    kind: "peer",
    subject: origin,
    attempts: 12,
    run_at: Date.now() + ms,
  });
  const [paused, leased] = [job(zoe, 600_000), job(busy, LEASE_MS)];
  const { store } = ours.relay;
  await store.write({}, (tx) => tx.insertInto("outbox").values([paused, leased]).execute());
  const id = await ours.leave(ours.ana, zoe);
  for (const peer of [busy, zoe]) await peer.send(ours.origin, cardTo(ours.ben));
  const jobs = await store.read((db) => db.selectFrom("outbox").selectAll().execute());
  expect(jobs).toContainEqual(expect.objectContaining(leased));
  expect(jobs).not.toContainEqual(expect.objectContaining(paused));
  await eventually(async () => expect((await ours.sent(ours.ana, id)).delivery).toBe("delivered"));
});
