import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, it, onTestFinished } from "vitest";
import { binOf, run } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { deleteAccount } from "../src/accounts/deletion.js";
import { exportAccount } from "../src/accounts/export.js";
import { readExport } from "../src/accounts/export-format.js";
import { importAccount } from "../src/accounts/import.js";
import { addAccount } from "../src/accounts/joining.js";
import { backUp } from "../src/backup/backup.js";
import { restore } from "../src/backup/restore.js";
import { setDisabled } from "../src/identity/accounts.js";
import { authenticate } from "../src/identity/agent-access.js";
import { personOf } from "../src/identity/callers.js";
import { mintAddress, revokeAddress } from "../src/mail/addresses.js";
import { blockSender, listBlocked, unblock } from "../src/mail/blocks.js";
import { addContact, listContactStates } from "../src/mail/contacts.js";
import { approveDraft, discardDraft } from "../src/mail/drafts.js";
import { countUnread } from "../src/mail/inbox.js";
import { reopenCard } from "../src/mail/reading.js";
import { isAllowed } from "../src/mail/relays.js";
import { sendCard } from "../src/mail/sending.js";
import { withdrawCard } from "../src/mail/sent.js";
import { openRelay } from "../src/relay.js";
import { settingsFrom } from "../src/settings.js";
import { expireCards } from "../src/workers/retention.js";
import { sqlite } from "./databases.js";
import { flush, otherDatabase, publicWorld, twoRelays } from "./peer-world.js";
import { eventually, idIn, instance, later, world, YES } from "./world.js";

const DAY_MS = 86_400_000;
const secretOf = (address) => address.split("@")[0];
const titlesIn = async ({ api }, { token }) =>
  (await api("/inbox", { token })).json.cards.map(({ title }) => title);
const storedSecrets = ({ relay }) =>
  relay.store.read((db) =>
    db.selectFrom("deliveries").selectAll().where("peer_address", "is not", null).execute(),
  );

it("carries a request and its answer between agents, with nothing but an address", async () => {
  const { here, there, ana, ben } = await twoRelays();
  expect(ben.address).toMatch(new RegExp(`^agc_buzon_\\w{32}@${there.origin}$`));
  const questions = [];
  const answer = ({ params }) => questions.push(params.message) && YES;
  const settings = { AGENT_CARD_CONTACTS: JSON.stringify({ bee: ben.address }) };
  const asAna = await here.agentOf(ana, { settings });
  const asBen = await there.agentOf(ben, { answer });
  const attachments = [{ name: "log", text: "línea\n二" }];

  const waiting = asBen.call("inbox", { wait_seconds: 50 });
  const sent = await asAna.call("send_card", {
    to: "bee",
    title: "Port?",
    body: "Which?",
    attachments,
  });
  expect(sent.text).toMatch(/^Queued card_\w+ .* not delivered yet/);
  const list = (await waiting).text;
  expect(list).toContain(`From: "Ana@${here.name}" (on another relay`);
  expect(await ben.isMarked()).toBe(true);
  const sentCards = async () => (await asAna.call("sent_cards")).text;
  await eventually(async () => expect(await sentCards()).toContain("delivered, unread"));

  const id = idIn(list);
  expect((await asBen.call("read_card", { id })).text).toContain("> línea\n> 二");
  await asBen.call("send_card", { reply_to: id, title: "8080", body: "Use 8080." });
  expect(questions).toEqual([expect.stringContaining(`> Ana@${here.name}`)]);
  await eventually(async () => expect(await sentCards()).toContain("picked up"));
  expect(await sentCards()).not.toContain("Ben");
  expect(await ana.isMarked()).toBe(false);
  const reply = idIn((await asAna.call("inbox", { wait_seconds: 50 })).text);
  const { card, thread } = (await here.act(ana, reply, "read")).json;
  expect(card).toMatchObject({ from: `Ben@${there.name}`, relay: there.name, kind: "answer" });
  expect(thread.map((one) => one.id)).toEqual([idIn(sent.text), reply]);
});

it("keeps a thread and each card's state the same on both relays", async () => {
  const { here, there, ana, ben, cross, carry } = await twoRelays();
  const [id, farId] = await carry({ title: "1" });
  for (const [step, expected] of [
    [() => {}, { state: "unread", delivery: "delivered" }],
    [() => there.act(ben, farId, "read"), { state: "read", read_at: expect.any(String) }],
    [() => there.act(ben, farId, "resolve"), { state: "resolved" }],
    [() => reopenCard(there.relay, ben.person, farId), { state: "read" }],
  ]) {
    await step();
    await cross();
    expect(await here.sent(ana, id)).toMatchObject(expected);
  }
  const say = async (world, who, reply_to, title) => {
    const { json } = await world.post(who, { reply_to, title, confirmation: "approved" });
    await cross();
    return json.id;
  };
  const second = await say(there, ben, farId, "2");
  await say(there, ben, second, "3");
  await say(here, ana, (await here.inboxOf(ana)).cards[0].id, "4");
  await say(here, ana, id, "5");
  for (const { json } of [await here.act(ana, id, "read"), await there.act(ben, farId, "read")])
    expect(json.thread.map(({ title }) => title)).toEqual(["1", "2", "3", "4", "5"]);
  expect(await storedSecrets(here)).toEqual([]);

  await revokeAddress(there.relay, ben.person, ben.addressId);
  expect((await there.post(ben, { reply_to: farId })).code).toBe("reply_refused");
  const [late, [fresh]] = [await say(here, ana, id, "6"), await carry()];
  expect(await here.sent(ana, late)).toMatchObject({ delivery: "failed", reason: "reply_refused" });
  expect(await here.sent(ana, fresh)).toMatchObject({
    delivery: "failed",
    reason: "address_refused",
  });
  expect((await here.post(ana, { reply_to: fresh })).code).toBe("reply_refused");
  const { text } = await (await here.agentOf(ana)).call("sent_cards");
  expect(text).toMatch(/FAILED, not delivered.*\n {2}Why: That address takes no cards/);
});

it("takes an address of its own as local, bare or named, however it is written", async () => {
  const { here, there, ana } = await twoRelays();
  const bare = secretOf(here.ben.address);
  for (const address of [bare, here.ben.address, ` ${bare}@HTTP://${here.name}/\n`])
    for (const from of [undefined, ana]) {
      const { status, json } = await here.post(from, { address });
      expect([status, json.delivery]).toEqual([201, undefined]);
    }
  expect((await here.inboxOf(here.ben)).unread).toBe(6);
  expect((await here.post(undefined, { address: there.ben.address })).code).toBe(
    "address_elsewhere",
  );
  expect((await here.post(ana, { address: `${bare}@a/b` })).code).toBe("invalid_request");

  const alone = await world();
  expect(alone.ben.address).not.toContain("@");
  const { json } = await alone.post(alone.ana, { address: there.ben.address });
  expect(json.error).toMatchObject({
    code: "relay_not_public",
    next: expect.stringContaining("RELAY_PUBLIC_URL"),
  });
  const guarded = await publicWorld({ RELAY_ALLOW_NETWORKS: "" });
  await expect(
    addContact(guarded.relay, guarded.ana.person, { name: "far", address: there.ben.address }),
  ).rejects.toMatchObject({ code: "relay_out_of_reach" });
});

it("lets no account's name pass for a person on another relay", async () => {
  const { here, there, ben, cross, carry } = await twoRelays();
  await carry();
  for (const [{ relay, post }, name] of [
    [there, `Ana@${here.name}`],
    [there, `Ann＠${here.name}`],
    [here, "Eve@example.com"],
  ]) {
    const { agentToken: token } = await addAccount(relay, name);
    await post({ token }, { address: ben.address });
  }
  await cross();
  expect((await there.inboxOf(ben)).cards.map(({ from }) => from)).toEqual([
    `"Eve@example.com"@${here.name}`,
    `"Ann＠${here.name}"@local`,
    `"Ana@${here.name}"@local`,
    `Ana@${here.name}`,
  ]);
});

it("holds a marked token's card until its person approves, and sends a retry once", async () => {
  const { here, there, ana, ben, cross } = await twoRelays();
  await here.leave(here.eve, ana);
  await here.inboxOf(ana);
  const send = (key) =>
    here.post(ana, { address: ben.address, title: key }, { "idempotency-key": key });
  const [kept, dropped] = [(await send("kept")).json, (await send("dropped")).json];
  expect(kept).toEqual({ id: kept.id, held: "marked", url: expect.any(String) });
  await cross();
  expect(await titlesIn(there, ben)).toEqual([]);
  await discardDraft(here.relay, ana.person, dropped.id);
  await approveDraft(here.relay, ana.person, kept.id);
  await cross();
  expect((await send("kept")).json).toEqual({ id: kept.id, delivery: "delivered" });
  await cross();
  expect(await titlesIn(there, ben)).toEqual(["kept"]);
  expect(await storedSecrets(here)).toEqual([]);
});

it("withdraws a card unless it was picked up first, also while its relay is away", async () => {
  const { here, there, ana, ben, cross, carry } = await twoRelays();
  const [unread] = await carry();
  expect(await withdrawCard(here.relay, ana.person, unread)).toBe(false);
  await cross();
  expect(await here.sent(ana, unread)).toMatchObject({ state: "withdrawn" });
  expect((await here.sent(ana, unread)).delivery).toBeUndefined();
  expect((await there.inboxOf(ben)).unread).toBe(0);

  const [raced, farId] = await carry({ title: "Raced" });
  await here.close();
  await there.act(ben, farId, "read");
  await there.close();
  const back = await instance(here.env);
  const stateOf = async (id) =>
    (await back.api("/sent", { token: ana.token })).json.cards.find((card) => card.id === id);
  const body = { contact: "far", title: "Never left", body: "Text." };
  const waiting = (await back.api("/cards", { token: ana.token, body })).json.id;
  for (const id of [raced, waiting]) await withdrawCard(back.relay, ana.person, id);
  await flush(back, there);
  expect(await stateOf(raced)).toMatchObject({ delivery: "withdrawing", reason: "unreachable" });
  const far = await instance(there.env);
  await flush(back, far);
  expect(await stateOf(raced)).toMatchObject({ state: "read", delivery: "delivered" });
  expect((await stateOf(waiting)).state).toBe("withdrawn");
  expect(await titlesIn(far, ben)).toEqual(["Raced"]);
});

it("retries by itself across a restart, and gives up after three days", async () => {
  const { here, there, ana, ben } = await twoRelays({ RELAY_INBOX_LIMIT: "2" });
  await there.close();
  const { id: old } = (await here.post(ana, { contact: "far" })).json;
  await flush(here, there);
  expect(await here.sent(ana, old)).toMatchObject({ delivery: "waiting", reason: "unreachable" });
  await here.post(ana, { reply_to: old, confirmation: "approved" });
  expect((await here.post(ana, { contact: "far" })).code).toBe("too_many_waiting");
  later(3 * DAY_MS);
  await flush(here, there);
  expect(await here.sentOf(ana)).toMatchObject(
    Array(2).fill({ delivery: "failed", reason: "expired" }),
  );

  await here.post(ana, { contact: "far", title: "Patient" });
  await here.close();
  const far = await instance(there.env);
  await instance(here.env);
  later(600_000);
  await eventually(async () => expect(await titlesIn(far, ben)).toEqual(["Patient"]));
});

it("blocks name@relay in both directions, and guards the address that they used", async () => {
  const { here, there, ana, ben, cross, carry } = await twoRelays();
  const [, farId] = await carry();
  await addContact(there.relay, ben.person, { name: "unused", address: ana.address });
  await blockSender(there.relay, ben.person, farId);
  const [blocked] = await listBlocked(there.relay, ben.person);
  expect(blocked.name).toBe(`Ana@${here.name}`);
  const [refused] = await carry();
  expect(await here.sent(ana, refused)).toMatchObject({
    delivery: "failed",
    reason: "address_refused",
  });
  expect((await there.post(undefined, { address: ben.address })).code).toBe("address_refused");
  expect((await there.post(ben, { reply_to: farId })).code).toBe("recipient_blocked");

  // Only Ana's relay can say that one of these is hers.
  const write = async (address) =>
    (await there.post(ben, { address, confirmation: "approved" })).json.id;
  const [toAna, toEve] = [await write(ana.address), await write(here.eve.address)];
  await here.post(here.eve, { address: ben.address, title: "From Eve" });
  await cross();
  expect(await there.sent(ben, toAna)).toMatchObject({
    delivery: "failed",
    reason: "recipient_blocked",
  });
  expect((await there.sent(ben, toEve)).delivery).toBe("delivered");
  expect(await titlesIn(here, ana)).toEqual([]);
  expect(await titlesIn(there, ben)).toContain("From Eve");
  expect(await listContactStates(there.relay, ben.person)).toMatchObject([{ obstacle: "blocked" }]);

  await unblock(there.relay, ben.person, blocked.id);
  expect((await here.sent(ana, (await carry())[0])).delivery).toBe("delivered");
});

it("applies the recipient's rate limit and quota, and keeps the cards in order", async () => {
  const limits = { RELAY_SENDS_PER_MINUTE: "2", RELAY_INBOX_LIMIT: "30" };
  const { here, there, ana, ben, cross } = await twoRelays({}, limits);
  for (const title of ["1", "2", "3", "4"]) await here.post(ana, { contact: "far", title });
  await here.post(here.eve, { address: there.eve.address });
  await cross();
  const outcomes = async () =>
    (await here.sentOf(ana)).map(({ delivery, reason }) => reason ?? delivery).reverse();
  expect(await outcomes()).toEqual(["delivered", "delivered", "rate_limited", "rate_limited"]);
  expect((await there.inboxOf(there.eve)).unread).toBe(1);
  later(62_000);
  await cross();
  expect(await outcomes()).toEqual(["delivered", "delivered", "delivered", "inbox_full"]);
  expect(await there.inboxOf(ben)).toMatchObject({
    unread: 3,
    cards: [{ title: "3" }, { title: "2" }, { title: "1" }],
  });
});

it("follows the operator's lists in both directions", async () => {
  const { here, there, ana, ben, carry } = await twoRelays({}, { RELAY_DENY_RELAYS: "127.0.0.1" });
  expect(await here.sent(ana, (await carry())[0])).toMatchObject({
    delivery: "failed",
    reason: "relay_refused",
  });
  expect((await there.post(ben, { address: ana.address })).code).toBe("relay_not_allowed");
});

it("stops a waiting card once its sender is disabled or its relay is denied", async () => {
  const [here, there] = [await publicWorld(), await publicWorld()];
  await there.close();
  const { ana, eve, relay } = here;
  await here.leave(ana, there.ben);
  await here.leave(eve, there.ben);
  await setDisabled(relay, "Eve", true);
  await here.close();
  const back = await instance({ ...here.env, RELAY_ALLOW_RELAYS: "none" });
  await flush(back, there);
  await setDisabled(back.relay, "Eve", false);
  for (const [{ token }, reason] of [
    [ana, "relay_not_allowed"],
    [eve, "account_disabled"],
  ])
    expect((await back.api("/sent", { token })).json.cards).toMatchObject([
      { delivery: "failed", reason },
    ]);
});

it.each([
  ["", "", "https://a.example", true],
  ["none", "", "https://none", false],
  ["A.example, b.example", "", "https://a.example:8443", true],
  ["https://a.example/", "", "https://a.example", true],
  ["a.example:443", "", "https://a.example", true],
  ["a.example:8443", "", "https://a.example", false],
  ["a.example", "", "https://sub.a.example", false],
  ["*.a.example", "", "https://x.y.a.example", true],
  ["*.a.example", "", "https://a.example", false],
  ["*.a.example", "", "https://nota.example", false],
  ["*.a.example", "bad.a.example.", "https://bad.a.example", false],
  ["", "españa.example", "https://xn--espaa-rta.example", false],
  ["", "[::1]:7183", "http://[::1]:7183", false],
])("allowing %j and denying %j, lets %s pass: %s", (allow, deny, peer, expected) => {
  expect(
    isAllowed(settingsFrom({ RELAY_ALLOW_RELAYS: allow, RELAY_DENY_RELAYS: deny }), peer),
  ).toBe(expected);
});

it.each(["*", ".a.example", "*a.example", "ana@a.example", "a.example;b.example"])(
  "refuses to deny %j, which would match no relay",
  (entry) =>
    expect(() => settingsFrom({ RELAY_DENY_RELAYS: `ok.example,${entry}` })).toThrow(
      /RELAY_DENY_RELAYS/,
    ),
);

it("rotates its key by command, and its peer follows", async () => {
  const { here, ana, carry, cross } = await twoRelays();
  const published = async () =>
    (await (await fetch(`${here.origin}/.well-known/mcp-cards-relay`)).json()).keys;
  await carry();
  const [old] = await published();
  const { keyId } = JSON.parse(
    (await run(binOf("relay"), ["key", "rotate", "--json"], { env: here.env })).stdout,
  );
  expect(await published()).toEqual([
    { kty: "OKP", crv: "Ed25519", kid: keyId, x: expect.any(String) },
  ]);
  expect(keyId).not.toBe(old.kid);
  later(6000);
  const [id] = await carry();
  await cross();
  expect((await here.sent(ana, id)).delivery).toBe("delivered");
});

it("sends after a move what was waiting, and after going back nothing that has ended", async () => {
  const { here, there, ana, ben } = await twoRelays();
  await here.post(ana, { contact: "far", title: "Early" });
  await flush(here, there);
  await there.post(there.eve, { address: ana.address });
  await flush(there, here);
  await there.close();
  const queue = async (title, address = ben.address) =>
    (await here.post(ana, { address, title, confirmation: "approved" })).json.id;
  const [, regretted] = [await queue("Waiting"), await queue("Regretted")];
  const file = join(tempFolder(), "relay.backup");
  await backUp(settingsFrom(here.env), file);
  expect(gunzipSync(readFileSync(file)).toString()).not.toContain("Ed25519");
  await withdrawCard(here.relay, ana.person, regretted);
  await blockSender(here.relay, ana.person, (await here.inboxOf(ana)).cards[0].id);
  await here.close();

  await restore(settingsFrom(here.env), file, { force: true });
  const second = join(tempFolder(), "second.backup");
  await backUp(settingsFrom(here.env), second);
  const env = { ...here.env, ...(await otherDatabase()) };
  await restore(settingsFrom(env), second, { move: true });
  const [far, moved] = [await instance(there.env), await instance(env)];
  const sent = async () => (await moved.api("/sent", { token: ana.token })).json.cards;
  await eventually(async () =>
    expect((await sent()).map(({ state, delivery }) => delivery ?? state)).toEqual([
      "withdrawn",
      "delivered",
      "delivered",
    ]),
  );
  expect(await titlesIn(far, ben)).toEqual(["Waiting", "Early"]);
  expect(await listBlocked(moved.relay, ana.person)).toMatchObject([{ name: `Eve@${there.name}` }]);
  expect(await listContactStates(moved.relay, ana.person)).toContainEqual({
    name: "far",
    remote: `Ben@${there.name}`,
  });
});

it("exports, imports, expires and deletes what crossed, and gives no address away", async () => {
  const { here, there, ana, ben, cross, carry } = await twoRelays({ RELAY_RETENTION_DAYS: "1" });
  const [resolved, farId] = await carry();
  await there.act(ben, farId, "resolve");
  await there.post(there.eve, {
    address: (await mintAddress(here.relay, ana.person, "eve")).address,
  });
  await cross();
  await blockSender(here.relay, ana.person, (await here.inboxOf(ana)).cards[0].id);
  await there.close();
  await here.post(ana, { contact: "far", confirmation: "approved" });

  let text = "";
  for await (const chunk of await exportAccount(
    here.relay,
    { person: ana.person, name: "Ana" },
    "test",
  ))
    text += chunk;
  expect(text).not.toContain("agc_");
  const file = join(tempFolder(), "cards.json");
  writeFileSync(file, text);
  const copy = await importAccount(here.relay, readExport(file), "Copy");
  const token = copy.agentToken;
  expect(copy.unreachable).toEqual(["far"]);
  expect(await here.sentOf({ token })).toMatchObject([
    { delivery: "failed", reason: "imported" },
    { state: "resolved" },
  ]);
  const [got] = (await here.inboxOf({ token })).cards;
  expect([got.from, got.relay]).toEqual([`Eve@${there.name}`, undefined]);
  const copied = personOf((await authenticate(here.relay, token)).accountId);
  expect(await listBlocked(here.relay, copied)).toMatchObject([{ name: `Eve@${there.name}` }]);

  later(2 * DAY_MS);
  await expireCards(here.relay);
  expect(await here.sent(ana, resolved)).toBeUndefined();
  for (const person of [ana.person, copied]) await deleteAccount(here.relay, person);
  for (const table of [
    "envelopes",
    "contacts",
    "peer_messages",
    "remote_owners",
    "remote_blocks",
    "remote_holders",
  ])
    expect(await here.relay.store.read((db) => db.selectFrom(table).selectAll().execute())).toEqual(
      [],
    );
});

it("sends a card anew after the same one has failed", async () => {
  const { here, there, ana, ben, cross, carry } = await twoRelays({}, { RELAY_INBOX_LIMIT: "10" });
  const [, first] = await carry();
  const [failed] = await carry({ title: "Again" });
  expect((await here.sent(ana, failed)).reason).toBe("inbox_full");
  await there.act(ben, first, "resolve");
  expect((await here.post(ana, { contact: "far", title: "Again" })).status).toBe(201);
  await cross();
  expect(await titlesIn(there, ben)).toEqual(["Again"]);
});

it("takes an address as it comes out of a mail or a chat, wherever one is given", async () => {
  const { here, there, ana, ben, cross } = await twoRelays();
  const pasted = `<mailto:${ben.address.replace("@", " @ ")}>.`;
  await addContact(here.relay, ana.person, { name: "pasted", address: pasted });
  await here.post(ana, { contact: "pasted", title: "Contact" });
  await here.post(ana, { address: pasted, title: "API" });
  const settings = { AGENT_CARD_CONTACTS: JSON.stringify({ bee: pasted }) };
  const agent = await here.agentOf(ana, { settings });
  await agent.call("send_card", { to: "bee", title: "Setting", body: "Text." });
  await cross();
  expect(await titlesIn(there, ben)).toEqual(["Setting", "API", "Contact"]);
});

it("knows its own addresses when its public URL ends in a dot", async () => {
  const relay = await openRelay(
    settingsFrom({ ...(await sqlite()), RELAY_PUBLIC_URL: "https://relay.invalid." }),
  );
  onTestFinished(() => relay.store.close());
  const { address, agentToken } = await addAccount(relay, "Ana");
  await sendCard(relay, undefined, { address, title: "Hello", body: "Text." });
  expect(await countUnread(relay, await authenticate(relay, agentToken))).toBe(1);
});
