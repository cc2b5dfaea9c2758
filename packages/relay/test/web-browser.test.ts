import { once } from "node:events";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { launchBrowser, noChromium, seriousFaults } from "../../../test/support/browser.js";
import { binOf, start } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { addAccount } from "../src/accounts/joining.js";
import { PASSWORD } from "./visitor.js";
import { clientOf, instance, world } from "./world.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const follow = (page, name) => page.getByRole("link", { name }).first().click();
const fill = async (page, fields) => {
  for (const [label, text] of Object.entries(fields))
    await page.getByLabel(label, { exact: true }).fill(text);
};
const sees = (page, text) => page.getByText(text).first().waitFor();
const shownOnce = (page) => page.locator(".once pre").first().textContent();

describe.skipIf(noChromium)("in Chromium", { timeout: 240_000 }, () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());
  async function open(url, options) {
    const page = await browser.newPage({ locale: "en-GB", ...options });
    onTestFinished(() => page.close());
    await page.goto(url);
    return page;
  }

  it("goes from the first link to a paired agent, an answer and an approved draft", async () => {
    const { origin, setupUrl } = await instance({ RELAY_DATA_DIR: tempFolder() });
    const ana = await open(setupUrl, { permissions: ["clipboard-read", "clipboard-write"] });
    await fill(ana, { "Your name": "Ana", Password: PASSWORD });
    await press(ana, "Create account");
    await follow(ana, "Invite someone");
    await fill(ana, { "Who is it for?": "Ben" });
    await ana.getByLabel("Swap addresses").uncheck();
    await press(ana, "Create invitation");
    await press(ana, "Copy");
    await sees(ana, "Copied");

    const link = await ana.evaluate("navigator.clipboard.readText()");
    const ben = await open(link, {
      javaScriptEnabled: false,
      viewport: { width: 375, height: 700 },
    });
    await fill(ben, { "Your link": link });
    await press(ben, "Continue");
    await fill(ben, { "Your name": "Ben", Password: PASSWORD });
    await press(ben, "Create account");
    for (const [owner, ownerName, holder, holderName] of [
      [ana, "Ana", ben, "Ben"],
      [ben, "Ben", ana, "Ana"],
    ]) {
      await follow(owner, "People");
      await follow(owner, "Addresses");
      await fill(owner, { "Who is it for?": holderName });
      await press(owner, "Create address");
      await follow(holder, "People");
      await fill(holder, { Name: ownerName, "Their address": await shownOnce(owner) });
      await press(holder, "Add contact");
      await sees(holder, "Contact added");
    }

    const env = { XDG_CONFIG_HOME: tempFolder() };
    const login = await start(binOf("agent-card"), ["login", origin, "--allow-http"], {
      env,
      ready: /[A-Z]{4}-[A-Z]{4}/,
    });
    const ended = once(login.child, "close");
    await follow(ana, "Agents");
    await follow(ana, "Pair an agent");
    await fill(ana, { Code: login.match[0] });
    await press(ana, "Continue");
    await press(ana, "Pair this machine");
    await sees(ana, "The machine is paired");
    expect([(await ended)[0], login.output()]).toEqual([0, expect.stringContaining("account Ana")]);
    const { call } = await clientOf({ script: binOf("agent-card"), env });
    await call("send_card", { to: "Ben", title: "Which port?", body: "For staging." });

    await follow(ana, "Inbox");
    await follow(ben, "Inbox");
    await follow(ben, "Which port?");
    await sees(ben, "For staging.");
    await fill(ben, { "Your reply": "Port 8443." });
    await press(ben, "Send");
    // Without a reload.
    await sees(ana, "Re: Which port?");
    expect(await ana.title()).toMatch(/^\(1\)/);

    expect((await call("inbox", {})).text).toContain("Re: Which port?");
    const body = `${"A line of the plan.\n".repeat(500)}The end.`;
    const held = await call("send_card", { to: "Ben", title: "The plan", body });
    await follow(ben, "Inbox");
    expect(await ben.getByText("The plan").count()).toBe(0);
    await press(ana, "Sign out");
    await sees(ana, "Signed out");
    await ana.goto(/http\S+\/drafts\/\w+/.exec(held.text)[0]);
    await fill(ana, { Name: "Ana", Password: PASSWORD });
    await press(ana, "Sign in");
    expect(await ana.locator(".body").textContent()).toBe(body);
    await press(ana, "Approve and send");
    await sees(ana, "was delivered");
    await follow(ben, "Inbox");
    await follow(ben, "The plan");
    await sees(ben, "The end.");
  });

  it("puts a link's secret in no URL or header, and keeps it through a change of language", async () => {
    const { origin, ana } = await world();
    const page = await open(`${origin}/sign-in/link`);
    const sent = [];
    page.on("request", (request) => sent.push(request.url(), request.headers().referer));
    await page.goto(ana.signInUrl);
    await sees(page, "Choose the password");
    await press(page, "Español");
    await fill(page, { Contraseña: PASSWORD });
    await press(page, "Iniciar sesión");
    await sees(page, "Bandeja");
    expect(sent).toContain(`${origin}/sign-in/accept`);
    expect(sent.join()).not.toMatch(/[0-9a-f]{48}/);
  });

  it("keeps a card and a reply, unsent, through a change of language", async () => {
    const { origin, leave, inboxOf, ana, ben } = await world();
    const page = await open(ana.signInUrl, { javaScriptEnabled: false });
    const typed = (label) => page.getByLabel(label, { exact: true }).inputValue();
    await fill(page, { "Your link": ana.signInUrl });
    await press(page, "Continue");
    await fill(page, { Password: PASSWORD });
    await press(page, "Sign in");
    await follow(page, "Write a card");
    await fill(page, { Message: "Half\nwritten" });
    await press(page, "Español");
    expect([await typed("Mensaje"), (await inboxOf(ben)).cards]).toEqual(["Half\nwritten", []]);
    await fill(page, { Título: "Plan" });
    // Enter must still reach Send, and not the language's button.
    await page.keyboard.press("Enter");
    await sees(page, "se ha entregado");

    await page.goto(`${origin}/cards/${await leave(ben, ana)}`);
    await fill(page, { "Tu respuesta": "Todavía no" });
    await press(page, "English");
    expect(await typed("Your reply")).toBe("Todavía no");
    expect((await inboxOf(ben)).cards).toMatchObject([{ title: "Plan" }]);

    await page.goto(`${origin}/cards/${await leave(undefined, ana)}`);
    await press(page, "Español");
    await sees(page, "no se puede responder");
  });

  it.each([
    ["en-GB", "light", 1200],
    ["es-ES", "dark", 340],
  ])(
    "keeps hostile text as text, and passes axe (%s, %s, %i px)",
    async (locale, colorScheme, width) => {
      const { origin, relay, post, inboxOf, ben } = await world();
      const name = `"'></title></textarea><img src=x id=planted>${"W".repeat(30)}`;
      const text = `${name}\u202e <script>alert(1)</script> ![](//127.0.0.1/x.png) [a](javascript:1)`;
      const own = await addAccount(relay, name);
      const other = await addAccount(relay, `${name}2`);
      const agent = { token: own.agentToken };
      const attachments = [
        { name: text, text },
        { name: text, path: text },
      ];
      const card = { title: text, body: text, context: text, attachments, due: "2001-01-01" };
      const { id } = (await post({ token: other.agentToken }, { ...card, address: own.address }))
        .json;
      await post(agent, { ...card, reply_to: id });
      await post(undefined, { ...card, address: own.address });
      await inboxOf(agent);
      const draft = (await post(agent, { ...card, address: other.address, label: name })).json.id;
      const pairing = await fetch(`${origin}/pairing`, {
        method: "POST",
        headers: { authorization: `Bearer agc_agente_${"a".repeat(32)}` },
        body: JSON.stringify({ name }),
      });

      const page = await open(own.signInUrl, {
        locale,
        colorScheme,
        viewport: { width, height: 700 },
      });
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "console",
        (line) => /Content.Security/.test(line.text()) && faults.push(line.text()),
      );
      async function check() {
        await page.evaluate(
          "for (const one of document.querySelectorAll('details')) one.open = true",
        );
        const found = await page.evaluate(`[
        document.querySelector("#planted, body script, img, [href^=javascript]") && "markup",
        document.body.innerText.includes("\u202e") && "a hidden character",
        document.documentElement.scrollWidth > innerWidth && "too wide",
        document.documentElement.lang !== "${locale.slice(0, 2)}" && "language",
      ].filter(Boolean)`);
        faults.push(
          ...[...found, ...(await seriousFaults(page))].map((one) => `${page.url()} ${one}`),
        );
      }
      async function submit(fields) {
        for (const [field, value] of Object.entries(fields))
          await page.fill(`[name=${field}]`, value);
        await Promise.all([
          page.waitForEvent("load"),
          page.locator("main form.stack button, main form.inline button").first().click(),
        ]);
        await check();
      }
      await page.waitForURL(/\/open$/);
      await check();
      await submit({ password: PASSWORD });
      for (const [path, ...forms] of [
        ["/contacts", { name, address: ben.address }],
        ["/addresses", { label: name }],
        ["/invitations", { label: name }],
        ["/token", { name, contact: name, address: ben.address }],
        ["/pair", { code: (await pairing.json()).code }, {}],
        ["/compose", { title: "x".repeat(201), body: text }],
        ...[
          `/?q=${encodeURIComponent(`${name} none`)}`,
          `/cards/${id}`,
          "/drafts",
          `/drafts/${draft}`,
        ].map((one) => [one]),
        ...["/sent", "/agents", "/account", "/activity", "/cards/card_none"].map((one) => [one]),
      ]) {
        await page.goto(origin + path);
        await check();
        for (const fields of forms) await submit(fields);
      }
      await page.goto(`${origin}/cards/${id}`);
      expect(await page.locator(".body").textContent()).toBe(text.replace("\u202e", "<U+202E>"));
      await page.context().clearCookies();
      await page.goto(origin);
      await submit({ name, password: "wrong" });
      expect(faults).toEqual([]);
    },
  );
});
