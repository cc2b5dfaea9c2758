import { describe, expect, it, onTestFinished, vi } from "vitest";
import { launchBrowser, noChromium, seriousFaults } from "../../../test/support/browser.js";
import { smtpPythonPath } from "../../../test/support/programs.js";
import { listChannels } from "../src/notices/channels.js";
import { addWebhook } from "../src/notices/endpoints.js";
import { pushKey } from "../src/notices/push.js";
import { ENGLISH, endpoint, LOOPBACK, linkIn, smtpServer, subscriber } from "./listeners.js";
import { PASSWORD } from "./visitor.js";
import { eventually, world } from "./world.js";

describe.skipIf(noChromium || !smtpPythonPath)("in Chromium, with the relay's own workers", () => {
  it("turns on push and e-mail, shows a card's notification past dead endpoints, and resets", async () => {
    const [smtp, service, browser] = await Promise.all([smtpServer(), endpoint(), launchBrowser()]);
    onTestFinished(() => Promise.all([smtp.stop(), browser.close()]));
    const { relay, origin, leave, ana, ben, eve } = await world({ ...LOOPBACK, ...smtp.env });
    const context = await browser.newContext({
      locale: "en-GB",
      timezoneId: "Asia/Tokyo",
      viewport: { width: 340, height: 700 },
      permissions: ["notifications"],
    });
    // Only this call is replaced: the real one would go to the browser maker's push service.
    const { subscription, decrypt } = subscriber(`${service.url}/push`);
    await context.addInitScript(`PushManager.prototype.subscribe = async (options) => {
      sessionStorage.key_given = options.applicationServerKey.join();
      return ${subscription};
    }`);
    const page = await context.newPage();
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    const sees = (text) => page.getByText(text).first().waitFor();
    const cdp = await context.newCDPSession(page);
    const registered = new Promise((resolve) =>
      cdp.on(
        "ServiceWorker.workerRegistrationUpdated",
        ({ registrations: [one] }) => one && resolve(one),
      ),
    );
    await cdp.send("ServiceWorker.enable");

    await page.goto(ben.signInUrl);
    await page.getByLabel("Password").fill(PASSWORD);
    await press("Sign in");
    await page.getByRole("link", { name: "Account" }).click();
    await page.getByRole("link", { name: "Notices" }).click();
    await page.getByLabel("E-mail address").fill("ben@example.com");
    await press("Turn on notifications");
    await sees("Send a test to see");
    const key = Buffer.from((await pushKey(relay)).public_key, "base64url");
    expect(await page.evaluate("sessionStorage.key_given")).toBe(key.join());
    expect((await cdp.send("Page.getAppManifest")).errors).toEqual([]);
    await page.getByLabel("Your password, to confirm").fill(PASSWORD);
    await press("Send a code");
    await sees("A code was mailed");
    expect(await seriousFaults(page)).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth <= innerWidth")).toBe(true);
    await page.goto(linkIn(await smtp.next()));
    await sees("Address verified");
    const zones = (await listChannels(relay, ben.person)).map(({ time_zone }) => time_zone);
    expect(zones).toEqual(["Asia/Tokyo", "Asia/Tokyo"]);

    for (let number = 0; number < 10; number++) {
      const given = { kind: "slack", url: `${service.url}/slow/${number}`, token: "" };
      await addWebhook(relay, eve.person, ENGLISH, given);
    }
    await leave(ana, eve);
    const url = `${origin}/cards/${await leave(ana, ben)}`;
    await eventually(() => expect(service.got).toHaveLength(11));
    for (const { failure } of await listChannels(relay, eve.person)) expect(failure).toBeNull();
    expect((await smtp.next()).text).toContain(url);
    const { registrationId, scopeURL } = await registered;
    expect(scopeURL).toBe(`${origin}/`);
    const data = decrypt(service.got.find(({ path }) => path === "/push").body);
    const shown = `navigator.serviceWorker.ready.then((worker) => worker.getNotifications())
      .then((all) => all.map(({ title, data }) => [title, data]))`;
    // On a busy machine Chromium can lose one. Repeats have one tag, so they must show once.
    await eventually(async () => {
      await cdp.send("ServiceWorker.deliverPushMessage", { origin, registrationId, data });
      await vi.waitFor(
        async () => expect(await page.evaluate(shown)).toEqual([["1 new card", url]]),
        { timeout: 3000, interval: 500 },
      );
    });

    await press("Sign out");
    await sees("Signed out");
    const workers = "navigator.serviceWorker.getRegistrations().then((all) => all.length)";
    await eventually(async () => expect(await page.evaluate(workers)).toBe(0));
    await page.getByRole("link", { name: "Forgot your password?" }).click();
    await page.getByLabel("E-mail address").fill("ben@example.com");
    await press("Send me a link");
    await page.goto(linkIn(await smtp.next()));
    await page.getByLabel("Password").fill("a new long password");
    await press("Sign in");
    await sees("Card 2");
  });
});
