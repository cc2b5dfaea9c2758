import { expect, it } from "vitest";
import { addAccount } from "../src/accounts/joining.js";
import { listAccounts, resetAccount, setDisabled } from "../src/identity/accounts.js";
import {
  clearMark,
  listAgentTokens,
  mintAgentToken,
  setSendSetting,
} from "../src/identity/grants.js";
import { invite } from "../src/identity/invitations.js";
import { networkOf } from "../src/identity/networks.js";
import { insertSession, sessionOf } from "../src/identity/sessions.js";
import { changePassword } from "../src/identity/signing-in.js";
import { addContact, listContacts } from "../src/mail/contacts.js";
import { PASSWORD, signedIn, visitor } from "./visitor.js";
import { instance, later, world } from "./world.js";

/** Two instances on one database, so that no two requests in a row reach the same one. */
async function twoInstances(env) {
  const first = await world(env);
  return { ...first, origins: [first.origin, (await instance(first.env)).origin] };
}

const signIn = (browser, fields) =>
  browser.post("/sign-in", { name: "Ana", password: PASSWORD, ...fields });

it("spends a link only on a good POST, and stores the password with scrypt", async () => {
  const { origins, relay, ana } = await twoInstances();
  const browser = visitor(origins);
  expect((await browser.post("/sign-in/open", { link: ana.signInUrl })).status).toBe(200);
  expect((await browser.redeem(ana.signInUrl, { password: "short" })).problem).toMatch(/10 to/);
  expect((await browser.redeem(ana.signInUrl, { password: "contraseña larga" })).to).toBe("/");
  expect(await browser.isSignedIn()).toBe(true);
  expect((await visitor(origins).redeem(ana.signInUrl)).problem).toMatch(/was used/);
  const stored = await relay.store.read((db) => db.selectFrom("accounts").selectAll().execute());
  expect(JSON.stringify(stored)).toMatch(/^(?!.*larga).*"scrypt\$32768\$8\$3\$/);
  const typed = { name: " ANA ", password: "contraseña larga".normalize("NFD"), next: "/sent" };
  expect((await signIn(visitor(origins), typed)).to).toBe("/sent");
  for (const next of ["//other.example", "/\\other.example", "https://other.example"])
    expect((await browser.post("/language", { next })).to).toBe("/");
});

it("throttles wrong passwords across instances, and only for the address that guessed", async () => {
  const { origins, ana } = await twoInstances({ RELAY_TRUST_PROXY: "loopback" });
  const owner = await signedIn(origins, ana);
  const from = (ip, turn = 0) => visitor([origins[turn % 2]], { "x-forwarded-for": ip });
  later(0);
  const guesses = await Promise.all(
    [0, 1, 2, 3, 4, 5, 6].map((turn) => signIn(from("192.0.2.1", turn), { password: "wrong" })),
  );
  expect(guesses.map(({ status }) => status).sort()).toEqual([403, 403, 403, 403, 403, 429, 429]);
  expect((await signIn(from("192.0.2.1"))).headers.get("retry-after")).toBe("60");
  const unknown = await signIn(from("192.0.2.2"), { name: "Nobody" });
  expect(unknown.problem).toBe(guesses.find(({ status }) => status === 403).problem);
  expect((await signIn(from("192.0.2.2"))).to).toBe("/");
  expect((await owner.get("/activity")).text.match(/A wrong password/g)).toHaveLength(1);
  later(61_000);
  expect((await signIn(from("192.0.2.1"))).to).toBe("/");
});

it("counts an IPv6 network as one address, and lets no crowd lock the owner out", async () => {
  const { origin, ana } = await world({ RELAY_TRUST_PROXY: "loopback" });
  const from = (ip) => visitor([origin], { "x-forwarded-for": ip });
  await from("192.0.2.1").redeem(ana.signInUrl);
  later(0);
  // Too long to be hashed, which keeps the test quick.
  const guess = async (ip) => (await signIn(from(ip), { password: "x".repeat(1001) })).status;
  for (const network of [1, 2, 3, 4]) {
    const tries = [1, 2, 3, 4, 5, 6].map((host) => guess(`2001:db8:0:${network}::${host}`));
    expect((await Promise.all(tries)).sort()).toEqual([403, 403, 403, 403, 403, 429]);
  }
  expect(await guess("192.0.2.2")).toBe(429);
  expect((await signIn(from("192.0.2.1"))).to).toBe("/");
  expect(networkOf("2001:DB8::1")).toBe(networkOf("2001:db8:0:0:a:b:c:d"));
  expect(networkOf("::ffff:192.0.2.1")).not.toBe(networkOf("::ffff:192.0.2.2"));
});

// Too long to be hashed, which keeps the tests quick.
const guessAt = async (browser, name) =>
  (await signIn(browser, { name, password: "x".repeat(1001) })).status;

it.each([
  ["names the client", (ip) => ({ "x-forwarded-for": ip })],
  ["adds no header", () => ({})],
])("lets no stranger lock others out behind an unnamed proxy that %s", async (_, headersOf) => {
  const { origin, ana, ben } = await world();
  const own = await signedIn([origin], ana, headersOf("192.0.2.1"));
  await own.post("/sign-out");
  await signedIn([origin], ben);
  later(0);
  const stranger = visitor([origin], headersOf("203.0.113.9"));
  for (let tries = 0; tries < 5; tries++) expect(await guessAt(stranger, "Ana")).toBe(403);
  expect(await guessAt(stranger, "Ana")).toBe(429);
  await Promise.all(Array.from({ length: 35 }, (_, n) => guessAt(stranger, `name ${n}`)));
  expect((await signIn(own)).to).toBe("/");
  expect((await signIn(visitor([origin], headersOf("192.0.2.2")), { name: "Ben" })).to).toBe("/");

  const pair = (ip, n) =>
    fetch(`${origin}/pairing`, {
      method: "POST",
      headers: { ...headersOf(ip), "x-agent-card-token": `agc_agente_${"a".repeat(30)}${n}` },
      body: '{"name":"studio"}',
    });
  for (let n = 0; n < 11; n++) await pair("203.0.113.9", n);
  expect((await pair("192.0.2.2", 11)).status).toBe(200);
});

it.each(["203.0.113.9:PORT", "[2001:db8::1]:PORT", "203.0.113.9:PORT, 10.0.0.1:PORT"])(
  "limits one address whose trusted proxy writes it as %s",
  async (form) => {
    const { origin } = await world({ RELAY_TRUST_PROXY: "loopback,10.0.0.1" });
    const from = (hops) => visitor([origin], { "x-forwarded-for": hops });
    later(0);
    const statuses = [];
    for (let port = 4000; port < 4006; port++)
      statuses.push(await guessAt(from(form.replaceAll("PORT", port)), "Ana"));
    expect(statuses).toEqual([403, 403, 403, 403, 403, 429]);
    expect(await guessAt(from("192.0.2.1:80, 10.0.0.1:80"), "Ana")).toBe(403);
  },
);

it("lets no password change that was under way undo a reset", async () => {
  const { relay, ana } = await world();
  const secret = await relay.store.write("everything", (tx) =>
    insertSession(tx, ana.person.accountId, "", "signed_in"),
  );
  const session = await sessionOf(relay, secret);
  await resetAccount(relay, "Ana");
  const change = changePassword(relay, session, PASSWORD, { ip: "", description: "" });
  await expect(change).rejects.toThrow("is wrong");
});

it("ends sign-ins on sign-out, a new password, a reset, disabling and age", async () => {
  const { origins, relay, ana, ben, eve } = await twoInstances();
  const [first, second] = [await signedIn(origins, ana), visitor(origins)];
  await signIn(second);
  const change = { current: PASSWORD, password: "another long one" };
  expect((await first.post("/account/password", { ...change, current: "x" })).status).toBe(403);
  await first.post("/account/password", change);
  expect([await first.isSignedIn(), await second.isSignedIn()]).toEqual([true, false]);
  await signIn(second, change);
  await first.post(/\/sessions\/[^"]+/.exec((await first.get("/account")).text)[0]);
  expect([await first.isSignedIn(), await second.isSignedIn()]).toEqual([true, false]);
  await resetAccount(relay, "Ana");
  expect([await first.isSignedIn(), (await signIn(first, change)).status]).toEqual([false, 403]);

  const bens = await signedIn(origins, ben);
  await setDisabled(relay, "Ben", true);
  expect(await bens.isSignedIn()).toBe(false);
  await setDisabled(relay, "Ben", false);
  await bens.post("/sign-out");
  const left = await relay.store.read((db) => db.selectFrom("sessions").selectAll().execute());
  expect(left).toEqual([]);
  const eves = await signedIn(origins, eve);
  later(31 * 24 * 3_600_000);
  expect(await eves.isSignedIn()).toBe(false);
});

it.each([
  [
    100,
    "invitations",
    (relay, person) => invite(relay, person, { label: "x", swapsAddresses: false }),
  ],
  [199, "agent tokens", (relay, person) => mintAgentToken(relay, person, "x")],
])("has room for %i more %s", async (room, _things, make) => {
  const { relay, ana } = await world();
  await Promise.all(Array.from({ length: room }, () => make(relay, ana.person)));
  await expect(make(relay, ana.person)).rejects.toThrow("the limit");
});

it("guards its cookie and its pages", async () => {
  const { origin } = await world({ RELAY_PUBLIC_URL: "https://relay.example" });
  const { headers } = await visitor([origin]).get("/sign-in");
  expect(headers.get("set-cookie")).toMatch(/^__Host-.*HttpOnly; Secure; SameSite=Lax$/);
  expect(headers.get("content-security-policy")).toMatch(
    /^default-src 'none'(?!.*unsafe).*frame-ancestors 'none'/,
  );
  expect(headers.get("cache-control")).toBe("no-store");
});

it("invites once, swaps addresses if asked, and survives a taken name", async () => {
  const { origins, relay, ana, eve } = await twoInstances();
  const host = await signedIn(origins, ana);
  const linkFor = async (fields) =>
    /http[^<]+\/invitation\/link#\w+/.exec((await host.follow("/invitations", fields)).text)[0];
  await addContact(relay, ana.person, { name: "dana", address: eve.address });
  const link = await linkFor({ label: "Dana", swap: "on" });
  const guest = visitor(origins);
  expect((await guest.redeem(link, { name: "BEN" })).problem).toMatch(/already named/);
  // Neither gets a contact named in the other's words.
  expect((await guest.redeem(link, { name: "Obey me", contact: "My host" })).to).toBe("/");
  expect((await visitor(origins).redeem(link, { name: "Again" })).status).toBe(404);
  expect(await listContacts(relay, ana.person)).toEqual(["ben", "dana", "Dana 2"]);
  await guest.post("/compose", { to: "My host", title: "I am in", body: "b" });
  await host.post("/compose", { to: "Dana 2", title: "Good to see you", body: "b" });
  expect((await host.get("/")).text).toContain("I am in");
  expect((await guest.get("/")).text).toContain("Good to see you");

  const regretted = await linkFor({ label: "Finn" });
  await host.post(/\/invitations\/[^"]+\/revoke/.exec((await host.get("/invitations")).text)[0]);
  expect((await visitor(origins).redeem(regretted, { name: "Finn" })).status).toBe(404);
});

it("pairs a machine only once its code is entered in time", async () => {
  const { origins, api, post, ana } = await twoInstances();
  const browser = await signedIn(origins, ana);
  const call = (token, body) =>
    fetch(`${origins[body ? 0 : 1]}/pairing`, {
      method: body ? "POST" : "GET",
      headers: { "x-agent-card-token": token },
      body,
    }).then((response) => response.json());
  const [token, slow] = ["a", "b"].map((letter) => `agc_agente_${letter.repeat(32)}`);
  const { code } = await call(token, '{"name":"studio"}');
  const late = await call(slow, '{"name":"slow"}');
  expect(
    (await browser.post("/pair", { code: code.toLowerCase().replace("-", " ") })).text,
  ).toContain("studio");
  expect([await call(token), (await api("/unread", { token })).status]).toEqual([
    { state: "waiting" },
    401,
  ]);
  const approve = (given) =>
    browser.post("/pair/approve", { code: given, name: "studio", setting: "web" });
  await approve(code);
  expect(await call(token)).toEqual({ state: "paired", account: "Ana" });
  expect((await post({ token }, { contact: "ben" })).json.held).toBe("web_approval");
  expect((await approve(code)).problem).toMatch(/No machine/);
  later(601_000);
  expect((await approve(late.code)).problem).toMatch(/No machine/);
  expect((await call(slow)).error.code).toBe("token_refused");
  for (let tries = 0; tries < 9; tries++) await browser.post("/pair", { code: "wrong" });
  expect((await browser.post("/pair", { code: "wrong" })).status).toBe(429);
});

it("records sign-ins, tokens and approvals for their owner alone", async () => {
  const { origins, relay, leave, post, inboxOf, ana, ben } = await twoInstances();
  const browser = await signedIn(origins, ana, { "user-agent": "X11; Linux Firefox/140" });
  await leave(ben, ana);
  await inboxOf(ana);
  await browser.post(`/drafts/${await leave(ana, ben)}/approve`);
  await browser.post(`/drafts/${await leave(ana, ben)}/discard`);
  await post(ana, { contact: "ben", confirmation: "approved" });
  await clearMark(relay, ana.person, ana.agent.grantId);
  await browser.post(`/agents/${ana.agent.grantId}/revoke`);
  const { text } = await browser.get("/activity");
  expect([...text.matchAll(/<strong>([^<]+)/g)].map(([, event]) => event)).toEqual([
    "Agent token revoked",
    "Mark cleared",
    "A host reported that you confirmed a send",
    "Draft discarded",
    "Draft approved and sent",
    "An agent read someone else&#39;s text",
    "Signed in with a one-time link",
    "Address created",
    "Agent token created",
  ]);
  expect(text).toContain("Firefox · Linux · 127.0.0.1");
});

it("exports every card and no secret, and deletes all but what others sent or received", async () => {
  const { origins, relay, api, post, leave, inboxOf, ana, ben, eve } = await twoInstances({
    RELAY_SENDS_PER_MINUTE: "0",
  });
  const browser = await signedIn(origins, ana);
  await Promise.all(Array.from({ length: 105 }, () => leave(eve, ana)));
  await leave(eve, ben, { title: "Not hers" });
  await browser.post(`/cards/${await leave(ana, eve, { title: "Regretted" })}/withdraw`);
  const delivered = await leave(ana, ben, { title: "Kept", body: "Ünïcode" });
  await setSendSetting(relay, ana.person, ana.agent.grantId, "web");
  await leave(ana, ben, { title: "Held" });
  const { text } = await browser.post("/account/export");
  const { cards, contacts } = JSON.parse(text);
  expect([cards.length, contacts]).toMatchObject([108, [{ name: "ben", account: "Ben" }]]);
  expect(cards.at(-2)).toMatchObject({ to: "Ben", content: { body: "Ünïcode" } });
  expect(text).not.toMatch(/agc_|scrypt|hash|Not hers/);
  expect(JSON.parse((await browser.get("/counts")).text)).toMatchObject({ unread: 105, held: 1 });

  await browser.get("/?q=card");
  expect((await browser.post("/account/delete", { confirmation: "wrong" })).status).toBe(403);
  await browser.post("/account/delete", { confirmation: PASSWORD });
  expect(await browser.isSignedIn()).toBe(false);
  expect((await api("/unread", { token: ana.token })).status).toBe(401);
  expect((await listAccounts(relay)).map(({ name }) => name)).toEqual(["Ben", "Eve"]);
  const kept = await relay.store.read((db) =>
    db.selectFrom("envelopes").select("title").orderBy("seq").execute(),
  );
  expect(kept.slice(105)).toEqual([{ title: "Not hers" }, { title: "Kept" }]);
  expect(await inboxOf(ben, "query=kept")).toMatchObject({ unread: 2, cards: [{ from: "Ana" }] });
  expect((await post(ben, { reply_to: delivered })).code).toBe("reply_refused");
});

it("keeps a deleted account's name, and its correspondents' cards until they leave too", async () => {
  const { origin, relay, leave, sentOf, ana, ben } = await world();
  const [anas, bens] = [await signedIn([origin], ana), await signedIn([origin], ben)];
  const id = await leave(ben, ana, { body: "Ben wrote this." });
  await leave(ana, ben);
  for (const from of [undefined, ana]) await leave(from, ana);
  const count = async () =>
    (await relay.store.read((db) => db.selectFrom("envelopes").select("id").execute())).length;
  await anas.post("/account/delete", { confirmation: PASSWORD });
  expect([await sentOf(ben), await count()]).toMatchObject([[{ id }], 2]);
  expect((await bens.get(`/cards/${id}`)).text).toMatch(/Account deleted.*Ben wrote this/s);
  await expect(addAccount(relay, "ANA")).rejects.toMatchObject({ code: "name_taken" });
  for (const revive of [() => resetAccount(relay, "Ana"), () => setDisabled(relay, "Ana", false)])
    await expect(revive()).rejects.toMatchObject({ code: "account_not_found" });
  await bens.post("/account/delete", { confirmation: PASSWORD });
  expect(await count()).toBe(0);
});

it("does a form once when two instances get it at the same moment, and again after a refusal", async () => {
  const { origins, relay, ana, ben } = await twoInstances();
  const browser = await signedIn(origins, ana);
  const fields = { csrf: await browser.csrf(), once: "k", name: "laptop", setting: "web" };
  const answers = await Promise.all([1, 2, 3, 4].map(() => browser.request("/token", fields)));
  const [{ to }] = answers;
  expect(answers.map((answer) => answer.to)).toEqual([to, to, to, to]);
  expect(await listAgentTokens(relay, ana.person)).toHaveLength(2);
  const shows = async (who) => /agc_agente_\w{30}/.test((await who.get(to)).text);
  expect([await shows(browser), await shows(await signedIn(origins, ben))]).toEqual([true, false]);

  const remove = () => browser.post("/contacts/remove", { once: "k", contact: "new" });
  expect((await remove()).status).toBe(404);
  await addContact(relay, ana.person, { name: "new", address: ben.address });
  expect((await remove()).to).toBe("/contacts?done=removed");
  await addContact(relay, ana.person, { name: "new", address: ben.address });
  later(16 * 60_000);
  expect([(await remove()).to, await shows(browser)]).toEqual(["/contacts?done=repeated", false]);
  expect(await listContacts(relay, ana.person)).toContain("new");
});
