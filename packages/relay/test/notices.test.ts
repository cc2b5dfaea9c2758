import { spawn } from "node:child_process";
import { createPublicKey, verify } from "node:crypto";
import { join } from "node:path";
import { newId } from "@mcp-cards/mailbox-protocol";
import fc from "fast-check";
import { Webhook } from "standardwebhooks";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { freePort } from "../../../test/support/ports.js";
import { ntfyPath } from "../../../test/support/programs.js";
import { deleteAccount } from "../src/accounts/deletion.js";
import { backUp } from "../src/backup/backup.js";
import { restore } from "../src/backup/restore.js";
import { resetAccount, setDisabled } from "../src/identity/accounts.js";
import { listSessions } from "../src/identity/sessions.js";
import { addContact } from "../src/mail/contacts.js";
import { discardDraft } from "../src/mail/drafts.js";
import { reopenCard } from "../src/mail/reading.js";
import { withdrawCard } from "../src/mail/sent.js";
import { TRANSLATORS } from "../src/messages/translators.js";
import {
  CHOICES,
  listChannels,
  removeChannel,
  setChoices,
  testChannel,
} from "../src/notices/channels.js";
import { addBrowser, addWebhook } from "../src/notices/endpoints.js";
import { messageOf, NO_NEWS } from "../src/notices/message.js";
import { pushKey } from "../src/notices/push.js";
import { remindersOf } from "../src/notices/reminders.js";
import { reminderRows } from "../src/notices/repository.js";
import { settingsFrom } from "../src/settings.js";
import { expireCards } from "../src/workers/retention.js";
import { sweep } from "../src/workers/sweep.js";
import { DATABASES, sqlite } from "./databases.js";
import {
  after,
  ENGLISH,
  endpoint,
  HOUR,
  LOOPBACK,
  MINUTE,
  SECOND,
  SPANISH,
  subscriber,
} from "./listeners.js";
import { flush, publicWorld } from "./peer-world.js";
import { PASSWORD, signedIn, visitor } from "./visitor.js";
import { eventually, instance, later, world } from "./world.js";

vi.mock("../src/workers/workers.js", async (original) => ({
  ...(await original()),
  runWorkers: async () => {},
}));

const HELD = { confirmation: "unanswered" };
const LULL = 4 * SECOND;
const inHours = (hours) => new Date(Date.now() + hours * HOUR).toISOString();

/** A world in which Ben has a channel to a server of the test's. */
async function listening(env = {}, { kind = "webhook", reader = ENGLISH } = {}) {
  later(0);
  const [made, hook] = [await world({ ...LOOPBACK, ...env }), await endpoint()];
  const { relay, ben } = made;
  const add = (path, who = ben) =>
    addWebhook(relay, who.person, reader, { kind, url: hook.url + path, token: "" });
  const channel = await add("/secret-path");
  const bodies = async (ms, of = relay) => {
    await after(of, ms);
    return hook.take().map(({ body }) => JSON.parse(body));
  };
  return {
    ...made,
    hook,
    add,
    channel,
    bodies,
    heard: async (ms, of) => (await bodies(ms, of)).map(({ data }) => data.summary),
    choose: (...chosen) => setChoices(relay, ben.person, channel.id, chosen, reader),
    act: (id, verb) => made.api(`/cards/${id}/${verb}`, { token: ben.token, method: "POST" }),
  };
}

describe.for(DATABASES)("on $name", ({ empty, isMissing }) => {
  const test = it.skipIf(isMissing);

  test("signs a notice of a lone card, gathers a burst, and skips what needs no notice", async () => {
    const made = await listening(await empty());
    const { relay, origin, hook, channel, heard, bodies, choose, leave, act, ana, ben } = made;
    const id = await leave(ana, ben, { title: "Private" });
    await after(relay, LULL);
    const [{ headers, body }] = hook.take();
    expect(new Webhook(channel.secret).verify(body, headers)).toEqual({
      type: "notice",
      timestamp: new Date().toISOString(),
      data: {
        summary: "1 new card",
        url: `${origin}/cards/${id}`,
        new_cards: 1,
        held_drafts: 0,
        due_cards: 0,
      },
    });

    await after(relay, HOUR);
    for (let count = 0; count < 4; count++) {
      await leave(ana, ben);
      expect(await heard(2 * SECOND)).toEqual([]);
    }
    await leave(ben, ana, HELD);
    await act(await leave(ana, ben), "read");
    await withdrawCard(relay, ana.person, await leave(ana, ben));
    await discardDraft(relay, ben.person, await leave(ben, ana, HELD));
    expect(await bodies(LULL)).toMatchObject([
      { data: { summary: "4 new cards, 1 draft to approve", url: `${origin}/` } },
    ]);

    await choose("on_drafts", "with_titles");
    await leave(ana, ben);
    const draft = await leave(ben, ana, { ...HELD, title: "Mine" });
    expect(await heard(59 * SECOND)).toEqual([]);
    const url = `${origin}/drafts/${draft}`;
    expect(await bodies(SECOND)).toMatchObject([
      { data: { url, new_cards: 0, cards: [{ id: draft, reason: "held_drafts", title: "Mine" }] } },
    ]);
    await choose(...CHOICES);
    expect(await heard(HOUR)).toEqual([]);
  });

  test("announces a due date once, and only while the card is open", async () => {
    const { relay, heard, choose, add, leave, act, ana, ben } = await listening(await empty());
    await choose("on_due");
    const due = { due: inHours(3) };
    const [read, resolved, reopened, withdrawn] = [
      await leave(ana, ben, due),
      await leave(ana, ben, due),
      await leave(ana, ben, due),
      await leave(ana, ben, due),
    ];
    await leave(ana, ben, { due: inHours(-1) });
    await leave(ana, ben, { due: inHours(50) });
    await act(read, "read");
    for (const id of [resolved, reopened]) await act(id, "resolve");
    expect(await heard(LULL)).toEqual([]);
    await withdrawCard(relay, ana.person, withdrawn);
    await reopenCard(relay, ben.person, reopened);
    await add("/added-later");
    expect(await heard(2 * HOUR - MINUTE)).toEqual([]);
    expect(await heard(MINUTE)).toEqual(["2 cards due", "2 cards due"]);
    expect(await heard(25 * HOUR)).toEqual([]);
    expect(await heard(22 * HOUR)).toEqual(["1 card due", "1 card due"]);
    await leave(ana, ben, { due: inHours(0.5) });
    expect((await heard(HOUR)).sort()).toEqual(["1 card due", "1 new card, 1 card due"]);
    expect(await heard(100 * HOUR)).toEqual([]);
  });

  test("announces a card from another relay, and forgets its due date with it", async () => {
    later(0);
    const [here, hook] = [await publicWorld(), await endpoint()];
    const there = await publicWorld({ ...(await empty()), RELAY_RETENTION_DAYS: "1" });
    const [{ ana }, { relay, ben }] = [here, there];
    const given = { kind: "webhook", url: hook.url, token: "" };
    const { id } = await addWebhook(relay, ben.person, ENGLISH, given);
    await setChoices(relay, ben.person, id, CHOICES, ENGLISH);
    await addContact(here.relay, ana.person, { name: "far", address: ben.address });
    const fields = { contact: "far", confirmation: "approved", due: "2999-01-01" };
    for (const title of ["One", "Two"]) await here.post(ana, { ...fields, title });
    await flush(here, there);
    await after(relay, LULL);
    const [{ data }, ...more] = hook.take().map(({ body }) => JSON.parse(body));
    const from = `Ana@${here.name}`;
    expect([data.cards, more]).toMatchObject([
      ["One", "Two"].map((title) => ({ from, title })),
      [],
    ]);

    await there.act(ben, data.cards[0].id, "resolve");
    later(25 * HOUR);
    await expireCards(relay);
    await sweep(relay);
    expect(await relay.store.read(reminderRows.all)).toMatchObject([{ card_id: data.cards[1].id }]);
  });

  test("revives no channel in a restore, and keeps the rest working through a move", async () => {
    const made = await listening(await sqlite());
    const { relay, env, hook, add, heard, choose, leave, channel, ana, ben } = made;
    const removed = await add("/removed");
    await choose(...CHOICES);
    await leave(ana, ben, { due: inHours(2) });
    await leave(ana, ben, { due: inHours(10) });
    // The newest card is deleted, so a restore gives its number to the next.
    await leave(undefined, made.eve);
    await add("/third");
    await deleteAccount(relay, made.eve.person);
    await heard(LULL);
    const key = await pushKey(relay);
    const backup = join(tempFolder(), "relay.backup");
    await backUp(settingsFrom(env), backup);

    const [moved, lost] = [await empty(), await empty()];
    await restore(settingsFrom(moved), backup, { move: true });
    await restore(settingsFrom(lost), backup);
    expect(await listChannels((await instance(lost)).relay, ben.person)).toEqual([]);
    const next = await instance({ ...LOOPBACK, ...moved });
    expect(await pushKey(next.relay)).toEqual(key);
    await next.api("/cards", { body: { address: ben.address, title: "t", body: "b" } });
    await after(next.relay, MINUTE);
    const { body, headers } = hook.got.find(({ path }) => path === "/secret-path");
    expect(new Webhook(channel.secret).verify(body, headers).data.new_cards).toBe(1);
    expect(hook.take()).toHaveLength(3);

    await removeChannel(next.relay, ben.person, removed.id);
    await setChoices(next.relay, ben.person, channel.id, ["on_due"], ENGLISH);
    expect(await heard(HOUR, next.relay)).toEqual(["1 card due", "1 card due"]);
    await restore(settingsFrom(moved), backup, { force: true });
    const channels = await listChannels(next.relay, ben.person);
    expect(channels.map(({ id }) => id)).not.toContain(removed.id);
    expect(channels.map(({ with_titles }) => with_titles)).toEqual([0, 0]);
    expect(await heard(HOUR, next.relay)).toEqual([]);
    expect(await heard(8 * HOUR, next.relay)).toEqual(["1 card due", "1 card due"]);
  });
});

it("announces cards that never pause within half a minute", async () => {
  const { heard, leave, ana, ben } = await listening();
  const notices = [];
  for (let count = 0; count < 15; count++) {
    await leave(ana, ben);
    notices.push(...(await heard(2 * SECOND)));
  }
  expect(notices).toEqual(["15 new cards"]);
});

it("reminds of a date at nine that morning, wherever the person is", () => {
  const zone = fc.constantFrom(...Intl.supportedValuesOf("timeZone"), "UTC");
  const day = fc.date({ min: new Date("2027"), max: new Date("2040"), noInvalidDate: true });
  const holds = (timeZone, date) => {
    const due = date.toISOString().slice(0, 10);
    const [{ remind_at }] = remindersOf({ time_zone: timeZone }, [{ due, sent_at: 0 }]);
    expect(new Date(remind_at).toLocaleString("sv", { timeZone })).toBe(`${due} 09:00:00`);
  };
  const clockChanges = [
    ["America/Los_Angeles", new Date("2027-03-14")],
    ["Pacific/Auckland", new Date("2027-04-03")],
  ];
  fc.assert(fc.property(zone, day, holds), { examples: clockChanges });
});

it("retries under one id, drops a card that was read meanwhile, and then gives up", async () => {
  const { relay, hook, channel, heard, leave, act, ana, ben } = await listening();
  hook.status = 503;
  const [first] = [await leave(ana, ben), await leave(ana, ben)];
  await after(relay, LULL);
  await act(first, "read");
  for (let hours = 0; hours < 8; hours++) await after(relay, HOUR);
  const tries = hook.take();
  expect(tries.map(({ body }) => JSON.parse(body).data.new_cards)).toEqual([2, 1, 1, 1, 1, 1]);
  expect(new Set(tries.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
  expect(await listChannels(relay, ben.person)).toMatchObject([
    { failure: "busy", failure_status: 503, pending: null },
  ]);

  await leave(ana, ben);
  await heard(LULL);
  await leave(ben, ana, HELD);
  hook.status = 204;
  await testChannel(relay, ben.person, channel);
  expect(await heard(0)).toEqual(["Test notice", "1 new card"]);
  expect(await heard(MINUTE)).toEqual(["1 draft to approve"]);

  hook.status = 410;
  for (const wanted of [["1 new card"], []]) {
    await leave(ana, ben);
    expect(await heard(HOUR)).toEqual(wanted);
  }
});

it("tells a disabled, reset or deleted account nothing", async () => {
  const { relay, heard, add, leave, ana, ben, eve } = await listening();
  await add("/ana", ana);
  await add("/eve", eve);
  for (const who of [ana, ben, eve]) await leave(undefined, who, { due: inHours(2) });
  await setDisabled(relay, "Ben", true);
  await resetAccount(relay, "Ana");
  await deleteAccount(relay, eve.person);
  expect([...(await heard(LULL)), ...(await heard(2 * HOUR))]).toEqual([]);
  await setDisabled(relay, "Ben", false);
  await leave(undefined, ben);
  expect(await heard(LULL)).toEqual(["1 new card"]);
});

it("keeps a sender's words out of Slack's markup, and out altogether unless asked", async () => {
  const { origin, bodies, choose, leave, ana, ben } = await listening({}, { kind: "slack" });
  const title = "<!channel> <https://example.com|*pay*> & \u202e";
  const text = `<${origin}/cards/${await leave(ana, ben, { title })}|1 new card>`;
  expect(await bodies(LULL)).toEqual([
    { text, blocks: [{ type: "section", text: { type: "mrkdwn", text } }], unfurl_links: false },
  ]);
  await choose(...CHOICES);
  await leave(ana, ben, { title: `${title}!` });
  const [{ text: fallback, blocks }] = await bodies(MINUTE);
  expect(fallback + blocks[0].text.text).not.toMatch(/channel|Ana/);
  expect(blocks[1].text).toEqual({
    type: "plain_text",
    text: "New · Ana: &lt;!channel&gt; &lt;https://example.com|*pay*&gt; &amp; &lt;U+202E&gt;!",
    emoji: false,
  });
});

it("names a sender as the inbox does, and fits a push at every limit", () => {
  const host = `${"h".repeat(249)}.com`;
  const card = (number, sender_id, sender_name) => ({
    id: `card_${number}`,
    title: "发".repeat(200),
    sender_id,
    sender_name,
  });
  const pushOf = (new_cards) => {
    const [relay, channel] = [{ origin: `https://${host}` }, { language: "es", with_titles: 1 }];
    const { summary, lines, url } = messageOf(relay, channel, {}, { ...NO_NEWS, new_cards });
    return JSON.stringify({ id: newId("msg"), title: summary, body: lines.join("\n"), url });
  };
  expect(pushOf([card(0, "acct_1", "Ben@other.example")])).toContain('other.example\\"@');
  expect(pushOf([card(0, null, null)])).toContain(TRANSLATORS.es("card.unverified_sender"));
  const longest = pushOf([..."123456"].map((one) => card(one, null, `${"发".repeat(80)}@${host}`)));
  expect(longest).toContain(`…@${host}: `);
  // What RFC 8291 leaves of 4,096 bytes.
  expect(Buffer.byteLength(longest)).toBeLessThanOrEqual(3993);
});

it.skipIf(!ntfyPath)("publishes to a real ntfy, in the person's language", async () => {
  const url = `http://127.0.0.1:${await freePort()}`;
  // An empty configuration, so that the machine's own cannot name an upstream server.
  const ntfy = spawn(ntfyPath, ["serve", "--config=server.yml", `--listen-http=${url.slice(7)}`], {
    cwd: tempFolder({ "server.yml": "" }),
    stdio: "ignore",
  });
  onTestFinished(() => void ntfy.kill());
  await eventually(() => fetch(`${url}/v1/health`));
  const { relay, origin, leave, ana, ben } = await world(LOOPBACK);
  const given = { kind: "ntfy", url: ` ${url}/cards/ `, token: "" };
  const { id } = await addWebhook(relay, ben.person, ENGLISH, given);
  await setChoices(relay, ben.person, id, CHOICES, SPANISH);
  const title = '**Año** {{.x}} \\n "Actions: view" 发布';
  const card = `${origin}/cards/${await leave(ana, ben, { title })}`;
  await after(relay, LULL);
  for (let count = 0; count < 7; count++)
    await leave(ana, ben, { title: count + "发".repeat(199) });
  await after(relay, MINUTE);
  const lines = (await (await fetch(`${url}/cards/json?poll=1`)).text()).trim().split("\n");
  const [one, many] = lines.map((line) => JSON.parse(line));
  const { id: _id, time: _time, expires: _expires, ...rest } = one;
  expect(rest).toEqual({
    event: "message",
    topic: "cards",
    title: "1 tarjeta nueva",
    message: `Nueva · Ana: ${title}\n${card}`,
    click: card,
  });
  expect([many.title, many.message.split("\n").length]).toEqual(["7 tarjetas nuevas", 6]);
});

it("encrypts a push for its browser, signs it with the relay's key, and forgets a gone one", async () => {
  const [{ relay, origin, leave, ana, ben }, service] = [await world(LOOPBACK), await endpoint()];
  const { subscription, decrypt } = subscriber(`${service.url}/push/abc`);
  for (const label of ["Firefox", "Firefox again"])
    await addBrowser(relay, ben.person, ENGLISH, { subscription, label });
  const id = await leave(ana, ben);
  await after(relay, LULL);
  const [{ headers, body }, ...more] = service.take();
  expect(more).toEqual([]);
  expect(JSON.parse(decrypt(body))).toMatchObject({
    title: "1 new card",
    body: "",
    url: `${origin}/cards/${id}`,
  });
  expect(headers).toMatchObject({ ttl: "86400", "content-encoding": "aes128gcm" });
  const [, signed, signature, point] = /^vapid t=(.*)\.(.*), k=(.*)$/.exec(headers.authorization);
  expect(point).toBe((await pushKey(relay)).public_key);
  const bytes = (text) => Buffer.from(text, "base64url");
  const [x, y] = [1, 33].map((at) => bytes(point).toString("base64url", at, at + 32));
  const key = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const how = { key, dsaEncoding: "ieee-p1363" };
  expect(verify("sha256", Buffer.from(signed), how, bytes(signature))).toBe(true);
  expect(JSON.parse(bytes(signed.split(".")[1])).aud).toBe(service.url);

  await leave(ana, ben);
  service.status = 404;
  await after(relay, MINUTE);
  expect(await listChannels(relay, ben.person)).toEqual([]);
});

it("shows a secret once and a URL never, does a form once, and tells a stale tab", async () => {
  later(0);
  const [{ relay, origin, ben, eve }, hook] = [await world(LOOPBACK), await endpoint()];
  const browser = await signedIn([origin], ben);
  const fields = { kind: "webhook", url: `${hook.url}/secret-path`, once: "1", zone: "Mars" };
  const twice = await Promise.all([1, 2].map(() => browser.follow("/notices/webhook", fields)));
  const [channel, ...more] = await listChannels(relay, ben.person);
  expect([more, channel.time_zone]).toEqual([[], "UTC"]);
  for (const { text } of twice) expect(text).toContain(channel.secret);

  const post = (verb, values) => browser.post(`/notices/${channel.id}/${verb}`, values);
  hook.status = 403;
  await post("test", { once: "2" });
  const failed = await browser.get((await post("test", { once: "2" })).to);
  expect(hook.take()).toHaveLength(1);
  expect(failed.text).toMatch(/did not get through.*does not allow it.*status was 403/s);
  expect(failed.text).toContain("This relay sends no e-mail");
  later(SECOND);
  hook.status = 200;
  const worked = await browser.get((await post("test")).to);
  expect(worked.text).toMatch(/test was sent.*It has worked since/s);
  const pages = [worked, await browser.get("/activity"), await browser.post("/account/export")];
  for (const { text } of pages) {
    expect(text).toContain(hook.url.slice(7));
    expect(text).not.toMatch(/secret-path|whsec_|Its words/);
  }
  for (let count = 2; count < 20; count++) await testChannel(relay, ben.person, channel);
  expect((await post("test")).problem).toBe(
    "That was asked for too often. Try again in 60 minutes.",
  );

  await expect(removeChannel(relay, eve.person, channel.id)).rejects.toThrow("was removed");
  await post("remove");
  for (const verb of ["choices", "test", "remove"])
    expect((await post(verb)).problem).toMatch(/^That channel was removed/);
  expect((await browser.get("/forgot")).text).toContain("This relay sends no e-mail");

  for (const [given, words] of [
    [{ url: hook.url.replace("http", "ftp") }, "not a web address"],
    [{ url: `${hook.url}/${"a".repeat(5000)}` }, "not a web address"],
    [{ url: hook.url, kind: "ntfy" }, "ends in its topic"],
    [{ url: `${hook.url}/a`, kind: "ntfy", token: "tk_a\nb" }, "one word"],
    [{ url: hook.url, kind: "pigeon" }, "No service"],
  ]) {
    const { problem, text } = await browser.post("/notices/webhook", { kind: "slack", ...given });
    expect(problem).toContain(words);
    expect(text).toContain(`value="${given.url}"`);
  }
  const { subscription } = subscriber(`${hook.url}/push`);
  const offCurve = subscription.replace(/"p256dh":"B.{8}/, '"p256dh":"BAAAAAAAA');
  for (const bad of ["", "null", offCurve])
    expect((await browser.post("/notices/push", { subscription: bad })).problem).toMatch(
      /no subsc/,
    );

  const add = (number) =>
    addWebhook(relay, ben.person, ENGLISH, {
      kind: "ntfy",
      url: `${hook.url}/${number}`,
      token: "tk_a",
    });
  await testChannel(relay, eve.person, await add(0));
  expect(hook.take().at(-1)).toMatchObject({
    path: "/",
    headers: { authorization: "Bearer tk_a" },
  });
  await expect(add(0)).rejects.toMatchObject({ code: "channel_exists" });
  for (let number = 1; number < 10; number++) await add(number);
  await expect(add(10)).rejects.toMatchObject({ code: "too_many_channels" });
});

it("reaches no private address by default, whether it is written or looked up", async () => {
  const hook = await endpoint();
  const { env, ben } = await world();
  const { relay } = await instance(env, async () => ["127.0.0.1"]);
  const add = (url) => addWebhook(relay, ben.person, ENGLISH, { kind: "slack", url, token: "" });
  await expect(add(hook.url)).rejects.toThrow("private network");
  const browser = { ...subscriber(hook.url), label: "Firefox" };
  await expect(addBrowser(relay, ben.person, ENGLISH, browser)).rejects.toThrow("private network");
  const channel = await add(`hooks.test:${new URL(hook.url).port}/a`);
  expect((await testChannel(relay, ben.person, channel)).reason).toBe("private_address");
  expect(hook.got).toEqual([]);
});

it("ends a browser's pushes with its sign-in", async () => {
  const [{ relay, origin, ben }, service] = [await world(LOOPBACK), await endpoint()];
  await addBrowser(relay, ben.person, ENGLISH, { ...subscriber(service.url), label: "Lost" });
  const browser = await signedIn([origin], ben);
  expect(await listChannels(relay, ben.person)).toEqual([]);
  await browser.post("/notices/push", subscriber(`${service.url}/own`));
  await addBrowser(relay, ben.person, ENGLISH, {
    ...subscriber(`${service.url}/2`),
    label: "Other",
  });
  await browser.post("/account/password", { current: PASSWORD, password: "another long one" });
  expect(await listChannels(relay, ben.person)).toMatchObject([{ target: `${service.url}/own` }]);
  await browser.post("/sign-out");
  expect(await listChannels(relay, ben.person)).toEqual([]);
});

it("keeps a browser's pushes through a new sign-in, and ends them with any sign-out", async () => {
  const [{ relay, origin, ana, ben }, service] = [await world(LOOPBACK), await endpoint()];
  const [phone, desk] = [await signedIn([origin], ben), visitor([origin])];
  await signedIn([origin], ana);
  const signIn = (browser, name = "Ben") => browser.post("/sign-in", { name, password: PASSWORD });
  const turnOn = () => phone.post("/notices/push", subscriber(`${service.url}/phone`));
  const pushes = async () => (await listChannels(relay, ben.person)).length;
  async function signPhoneOut() {
    await signIn(desk);
    const { text } = await desk.get("/account");
    const [only, ...more] = text.match(/\/sessions\/[\w-]+\/end/g);
    expect([more, await pushes()]).toEqual([[], 1]);
    await desk.post(only);
    expect(await pushes()).toBe(0);
    return text;
  }
  await turnOn();
  later(31 * 24 * HOUR);
  expect(await signPhoneOut()).toContain("Its sign-in has expired");

  await signIn(phone);
  await turnOn();
  later(31 * 24 * HOUR);
  const { headers } = await signIn(phone);
  // The browser must still hold its cookie once the sign-in has expired.
  expect(headers.get("set-cookie")).toContain("Max-Age=31536000");
  await signIn(phone);
  expect(await signPhoneOut()).not.toContain("Its sign-in has expired");

  for (const leave of [
    () => signIn(phone, "Ana"),
    () => phone.post("/oauth/consent", { answer: "switch" }),
  ]) {
    await signIn(phone);
    await turnOn();
    await leave();
    expect([await pushes(), (await listSessions(relay, ben.person)).length]).toEqual([0, 1]);
  }
});

it("moves a channel's due dates to the time zone in which it is saved", async () => {
  const { relay, origin, channel, heard, leave, ana, ben } = await listening();
  const due = inHours(72).slice(0, 10);
  const until = (time) => Date.parse(`${due}T${time}Z`) - Date.now();
  await leave(ana, ben, { due });
  await heard(LULL);
  const browser = await signedIn([origin], ben);
  // The second is a browser without JavaScript.
  for (const zone of ["Asia/Tokyo", ""])
    await browser.post(`/notices/${channel.id}/choices`, { on_due: "on", zone });
  expect((await browser.get("/notices")).text).toContain("Asia/Tokyo");
  expect(await heard(until("00:00") - SECOND)).toEqual([]);
  expect(await heard(SECOND)).toEqual(["1 card due"]);
  await browser.post(`/notices/${channel.id}/choices`, { on_due: "on", zone: "UTC" });
  expect(await heard(until("10:00"))).toEqual([]);
  expect(await relay.store.read(reminderRows.all)).toEqual([]);
});

it("gives a new channel the language that its browser weighs highest", async () => {
  const { relay, origin, ben } = await world(LOOPBACK);
  const browser = await signedIn([origin], ben, { "accept-language": "en;q=0.1, fr, es-MX;q=0.8" });
  await browser.post("/notices/webhook", { kind: "slack", url: origin });
  expect(await listChannels(relay, ben.person)).toMatchObject([{ language: "es" }]);
});

describe("e-mail", () => import("./notices-mail.js"));
