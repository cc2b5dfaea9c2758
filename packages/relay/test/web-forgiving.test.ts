import { once } from "node:events";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { launchBrowser, noChromium } from "../../../test/support/browser.js";
import { binOf, run, start } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { tableRows } from "../src/backup/repository.js";
import { listAgentTokens, revokeAgentToken } from "../src/identity/grants.js";
import { invite, listInvitations } from "../src/identity/invitations.js";
import { insertSession } from "../src/identity/sessions.js";
import { listAddresses, mintAddress, revokeAddress } from "../src/mail/addresses.js";
import { unblock } from "../src/mail/blocks.js";
import { addContact } from "../src/mail/contacts.js";
import { discardDraft } from "../src/mail/drafts.js";
import { resolveCard } from "../src/mail/reading.js";
import { withdrawCard } from "../src/mail/sent.js";
import { PASSWORD } from "./visitor.js";
import { world } from "./world.js";

const HELD = { confirmation: "unanswered" };
const buttonOf = (page, name) => page.getByRole("button", { name, exact: true }).first();
const press = (page, name) =>
  Promise.all([page.waitForEvent("load"), buttonOf(page, name).click()]);
const follow = (page, name) =>
  Promise.all([page.waitForEvent("load"), page.getByRole("link", { name }).first().click()]);
const field = (page, label) => page.getByLabel(label, { exact: true });
const textOf = (page) => page.locator("main").innerText();
const unfold = (page) =>
  page.evaluate("for (const one of document.querySelectorAll('details')) one.open = true");

/** Both clicks reach the relay, and the browser drops the first answer. */
async function doubleClick(page, name) {
  let posts = 0;
  const slowly = async (route) => {
    if (route.request().method() !== "POST" || ++posts > 1) return route.continue();
    const [url, headers, body] = [
      route.request().url(),
      await route.request().allHeaders(),
      route.request().postData(),
    ];
    await fetch(url, {
      method: "POST",
      body,
      redirect: "manual",
      headers: { cookie: headers.cookie },
    });
    await route.abort("aborted");
  };
  await page.route("**", slowly);
  const failed = page.waitForEvent("requestfailed");
  await buttonOf(page, name).click({ noWaitAfter: true });
  await failed;
  await press(page, name);
  await page.unroute("**", slowly);
  expect([posts, await page.getByRole("alert").allInnerTexts()], name).toEqual([2, []]);
}

describe.skipIf(noChromium)("in Chromium", { timeout: 240_000 }, () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  /** A world in which Ana is signed in. */
  async function visit(options) {
    const made = await world({ RELAY_SENDS_PER_MINUTE: "0" });
    const context = await browser.newContext({ locale: "en-GB", baseURL: made.origin, ...options });
    onTestFinished(() => context.close());
    const tab = async (path) => {
      const page = await context.newPage();
      await page.goto(path);
      return page;
    };
    const secret = await made.relay.store.write("everything", (tx) =>
      insertSession(tx, made.ana.person.accountId, "test", "signed_in"),
    );
    await context.addCookies([{ name: "relay_session", value: secret, url: made.origin }]);
    return { ...made, tab, page: await tab("/") };
  }

  it("makes one secret, and shows it through a double click, a reload, Back and a new language", async () => {
    const { page, relay, ana } = await visit();
    for (const [path, label, button, list, count] of [
      ["/token", "Name of the machine", "Create token", listAgentTokens, 2],
      ["/addresses", "Who is it for?", "Create address", listAddresses, 2],
      ["/invitations", "Who is it for?", "Create invitation", listInvitations, 1],
    ]) {
      const secret = async () => /agc_\w{30,}|[0-9a-f]{48}/.exec(await textOf(page))[0];
      await page.goto(path);
      await field(page, label).fill("Once");
      await doubleClick(page, button);
      const first = await secret();
      await page.reload();
      expect(await secret()).toBe(first);
      await page.goBack();
      await field(page, label).fill("Once");
      await press(page, button);
      await press(page, "Español");
      expect(await secret()).toBe(first);
      await press(page, "English");
      expect(await list(relay, ana.person)).toHaveLength(count);
      const kept = await relay.store.read((db) => tableRows.all(db, "form_results"));
      expect(kept.map(({ sealed }) => Buffer.from(sealed, "base64url")).join()).not.toContain(
        first,
      );
    }
  });

  it("makes one token from two real clicks on a slow network", async () => {
    const { page, relay, ana } = await visit();
    await page.goto("/token");
    await field(page, "Name of the machine").fill("Once");
    const session = await page.context().newCDPSession(page);
    await session.send("Network.enable");
    await session.send("Network.emulateNetworkConditions", {
      offline: false,
      latency: 1500,
      downloadThroughput: -1,
      uploadThroughput: -1,
    });
    let posts = 0;
    page.on("request", (request) => {
      if (request.method() === "POST") posts++;
    });
    await buttonOf(page, "Create token").evaluate((button) => {
      button.click();
      setTimeout(() => button.click(), 200);
    });
    await page.getByText("The token alone").waitFor();
    expect([posts, (await listAgentTokens(relay, ana.person)).length]).toEqual([2, 2]);
  });

  it("does every other action once on a double click, and says that it was done", async () => {
    const { page, relay, leave, inboxOf, ana, ben, eve } = await visit();
    const link = await invite(relay, ana.person, { label: "Dee", swapsAddresses: true });
    await invite(relay, ana.person, { label: "Finn", swapsAddresses: false });
    const fromEve = `/cards/${await leave(eve, ana)}`;
    for (const [path, button, words, typed = {}] of [
      [`/drafts/${await leave(ana, ben, HELD)}`, "Discard", "Draft discarded"],
      [`/drafts/${await leave(ana, ben, HELD)}`, "Approve and send", "was delivered"],
      [`/cards/${await leave(ana, ben)}`, "Withdraw", "Card withdrawn"],
      ["/compose", "Send", "was delivered", { Title: "t", Message: "b" }],
      [fromEve, "Resolve", "Card resolved"],
      [fromEve, "Block the sender", "Blocked"],
      ["/contacts", "Unblock", "Unblocked"],
      ["/contacts", "Remove", "Contact removed"],
      ["/contacts", "Add contact", "Contact added", { Name: "eve", "Their address": eve.address }],
      ["/invitations", "Revoke", "Revoked"],
      ["/addresses", "Revoke", "Revoked"],
      ["/agents", "Revoke", "Revoked"],
    ]) {
      await page.goto(path);
      await unfold(page);
      for (const [label, text] of Object.entries(typed)) await field(page, label).fill(text);
      await doubleClick(page, button);
      expect(await page.getByRole("status").innerText()).toContain(words);
    }
    expect((await inboxOf(ben)).unread).toBe(2);
    await page.goto("/activity");
    expect((await textOf(page)).match(/.* revoked/g)).toEqual([
      "Agent token revoked",
      "Address revoked",
      "Invitation revoked",
    ]);

    await page.goto(link);
    await page.waitForURL(/open$/);
    expect(await textOf(page)).toMatch(/Switch accounts\?.*signed in as Ana/s);
    await press(page, "Switch accounts");
    const password = { "Current password": PASSWORD, "New password": `${PASSWORD}!` };
    for (const [path, button, words, typed] of [
      [undefined, "Create account", "Inbox", { "Your name": "Dee", Password: PASSWORD }],
      ["/account", "Change password", "Password changed", password],
      ["/account", "Sign out", "Signed out", {}],
      [undefined, "Sign in", "Inbox", { Name: "Dee", Password: `${PASSWORD}!` }],
      [
        "/account",
        "Delete for ever",
        "account was deleted",
        { "Your password, to confirm": `${PASSWORD}!` },
      ],
    ]) {
      if (path) await page.goto(path);
      await unfold(page);
      for (const [label, text] of Object.entries(typed)) await field(page, label).fill(text);
      await doubleClick(page, button);
      expect(await textOf(page)).toContain(words);
    }
  });

  it("tells a stale tab the truth", async () => {
    const { page, tab, relay, leave, inboxOf, ana, ben } = await visit();
    const [id, dropped] = [await leave(ana, ben, HELD), await leave(ana, ben, HELD)];
    const stale = [
      await tab(`/drafts/${id}`),
      await tab(`/drafts/${dropped}`),
      await tab("/agents"),
    ];
    await page.goto(`/drafts/${id}`);
    await press(page, "Approve and send");
    await press(page, "Withdraw");
    await discardDraft(relay, ana.person, dropped);
    await revokeAgentToken(relay, ana.person, ana.agent.grantId);
    for (const [at, [button, words]] of [
      ["Approve and send", "then withdrawn"],
      ["Approve and send", "was discarded"],
      ["Save", "was revoked"],
    ].entries()) {
      await unfold(stale[at]);
      await press(stale[at], button);
      expect(await textOf(stale[at])).toMatch(
        new RegExp(`^(?!.*(delivered|Saved)).*${words}`, "s"),
      );
    }
    await page.goto(`/cards/${id}?done=sent`);
    expect([await page.getByRole("status").innerText(), (await inboxOf(ben)).unread]).toEqual([
      expect.stringContaining("withdrawn"),
      0,
    ]);
  });

  it.each([true, false])(
    "keeps a typed reply, returns to the search, and undoes Resolve (scripts: %s)",
    async (javaScriptEnabled) => {
      const { page, leave, inboxOf, ana, ben } = await visit({ javaScriptEnabled });
      await leave(ben, ana, { title: "Facturas" });
      await page.goto("/?q=factura&status=open");
      await follow(page, "Facturas");
      await field(page, "Your reply").fill("Half written");
      await press(page, "Resolve");
      expect(await textOf(page)).toContain("Card resolved. Your reply is still below");
      await press(page, "Reopen");
      expect([await field(page, "Your reply").inputValue(), (await inboxOf(ben)).unread]).toEqual([
        "Half written",
        0,
      ]);
      await field(page, "Your reply").fill("");
      await press(page, "Resolve");
      expect(page.url()).toContain("/?q=factura&status=open");
      expect(await textOf(page)).toContain("Cards in other tabs do");
      await press(page, "Undo");
      await follow(page, "Facturas");
      // Enter in a field must send, and not resolve.
      await field(page, "Your reply").fill("Paid");
      await page.getByText("Title, kind and background").click();
      await Promise.all([page.waitForEvent("load"), field(page, "Title").press("Enter")]);
      expect([(await inboxOf(ben)).unread, (await inboxOf(ana)).cards.length]).toEqual([1, 1]);
    },
  );

  it("keeps what is typed in one form through the button of another", async () => {
    const { page } = await visit();
    await page.goto("/contacts");
    await field(page, "Name").fill("Half a name");
    await unfold(page);
    await press(page, "Remove");
    await press(page, "Español");
    expect(await field(page, "Nombre").inputValue()).toBe("Half a name");
  });

  it("shows a thread whole, and an inbox fresh", async () => {
    const { page, relay, post, leave, ana, ben } = await visit();
    const ids = [await leave(ana, ben, { body: "Step 0." })];
    for (let n = 1; n < 40; n++)
      ids.push((await post(ana, { reply_to: ids.at(-1), body: `Step ${n}.` })).json.id);
    await withdrawCard(relay, ana.person, ids[0]);
    const steps = async () => (await textOf(page)).match(/(?<=Step )\d+/g).map(Number);
    const range = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => from + n);
    await page.goto(`/cards/${ids[39]}`);
    expect(await steps()).toEqual(range(9, 39));
    await follow(page, "Earlier in this thread (8 more)");
    expect(await steps()).toEqual(range(1, 39));
    expect(await textOf(page)).not.toContain("Earlier");

    const first = await leave(ben, ana, { title: "Regretted" });
    await page.goto("/");
    await withdrawCard(relay, ben.person, first);
    await leave(ben, ana, { title: "Instead" });
    await page.getByText("Instead").waitFor();
  });

  it("blocks by every route, and marks a contact before anything is typed", async () => {
    const { page, relay, post, leave, ana, ben, eve } = await visit();
    const [saved, tried, unrelated] = await Promise.all(
      ["a", "b", "c"].map((label) => mintAddress(relay, ana.person, label)),
    );
    await addContact(relay, ben.person, { name: "ana", address: saved.address });
    await addContact(relay, ana.person, { name: "eve", address: eve.address });
    await revokeAddress(relay, eve.person, eve.addressId);
    await page.goto(`/cards/${await leave(ben, ana)}`);
    await unfold(page);
    await press(page, "Block the sender");
    expect(await textOf(page)).toContain("Blocked");
    const outcome = async (from, { address }) => (await post(from, { address })).code ?? "sent";
    expect(await outcome(ben, tried)).toBe("address_refused");
    for (const held of [ana, saved, tried])
      expect(await outcome(undefined, held)).toBe("address_refused");
    expect([
      await outcome(eve, ana),
      await outcome(undefined, unrelated),
      await outcome(ana, ben),
    ]).toEqual(["sent", "sent", "recipient_blocked"]);
    await page.goto("/compose?to=ben");
    expect(await textOf(page)).toContain("You have blocked them");
    expect(await page.locator("option:disabled").allInnerTexts()).toEqual([
      "ben (blocked by you)",
      "eve (address no longer works)",
    ]);
    await unblock(relay, ana.person, ben.person.accountId);
    expect(await outcome(undefined, ana)).toBe("sent");
  });

  it("searches received and sent cards in every state, by prefix, plural and character", async () => {
    const { page, relay, leave, ana, ben } = await visit();
    await resolveCard(
      relay,
      ana.person,
      await leave(ben, ana, { title: "Facturas", body: "发布 policy" }),
    );
    await leave(ana, ben, { title: "Factura sent" });
    await leave(ana, ben, { title: "Factura held", ...HELD });
    await withdrawCard(relay, ana.person, await leave(ana, ben, { title: "Factura withdrawn" }));
    await discardDraft(
      relay,
      ana.person,
      await leave(ana, ben, { title: "Factura discarded", ...HELD }),
    );
    await leave(ben, ana, { title: "Factura not hers yet", ...HELD });
    await withdrawCard(
      relay,
      ben.person,
      await leave(ben, ana, { title: "Factura no longer hers" }),
    );
    for (const [query, count] of [
      ["q=factura", 5],
      ["q=FACTURAS", 5],
      ["q=fact", 5],
      ["q=布", 1],
      ["q=policies", 1],
      ["q=ben&status=sent", 4],
      ["q=actura", 0],
    ]) {
      await page.goto(`/?${query}`);
      expect(await page.locator(".cards li").count(), query).toBe(count);
    }
  });

  it("tells the truth about pairing on both sides", async () => {
    const { page, origin, relay, ana } = await visit();
    const env = { XDG_CONFIG_HOME: tempFolder() };
    const args = ["login", origin, "--allow-http"];
    async function begin() {
      const login = await start(binOf("agent-card"), args, { env, ready: /[A-Z]{4}-[A-Z]{4}/ });
      const ended = once(login.child, "close");
      await page.goto("/pair");
      await field(page, "Code").fill(login.match[0]);
      await press(page, "Continue");
      return { ...login, ended };
    }
    for (const [signal, words] of [
      ["SIGINT", "No machine is waiting"],
      ["SIGKILL", "not paired until it answers"],
    ]) {
      if (process.platform === "win32" && signal === "SIGINT") continue;
      const { child, ended } = await begin();
      child.kill(signal);
      await ended;
      await press(page, "Pair this machine");
      expect(await textOf(page)).toContain(words);
    }
    expect(await listAgentTokens(relay, ana.person)).toHaveLength(1);

    const cancelled = await begin();
    await doubleClick(page, "Cancel");
    expect([(await cancelled.ended)[0], cancelled.output()]).toEqual([
      1,
      expect.stringContaining("cancelled"),
    ]);

    const paired = await begin();
    await doubleClick(page, "Pair this machine");
    await page.getByText("The machine is paired").waitFor();
    await paired.ended;
    expect((await run(binOf("agent-card"), args, { env })).stderr).toContain("already paired");
    await revokeAgentToken(relay, ana.person, (await listAgentTokens(relay, ana.person))[0].id);
    const again = await start(binOf("agent-card"), args, { env, ready: /[A-Z]{4}-[A-Z]{4}/ });
    expect(again.output()).toContain("no longer works");
  });
});
