import { expect, it, onTestFinished } from "vitest";
import { launchBrowser, noChromium, seriousFaults } from "../../../test/support/browser.js";
import { flush, publicWorld } from "./peer-world.js";
import { PASSWORD } from "./visitor.js";
import { instance } from "./world.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const fill = async (page, fields) => {
  for (const [label, text] of Object.entries(fields))
    await page.getByLabel(label, { exact: true }).fill(text);
};

async function sees(page, ...texts) {
  const shown = await page.locator("main").innerText();
  for (const text of texts) expect(shown).toContain(text);
}

it.skipIf(noChromium)(
  "shows in Chromium how far each card to another relay has got",
  { timeout: 240_000 },
  async () => {
    const [here, there] = [await publicWorld(), await publicWorld()];
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    async function signIn({ signInUrl }, viewport) {
      const page = await browser.newPage({ locale: "en-GB", viewport });
      await page.goto(signInUrl);
      await page.getByLabel(/password/i).fill(PASSWORD);
      await page.keyboard.press("Enter");
      await page.getByRole("heading", { name: "Inbox" }).waitFor();
      return page;
    }
    const ana = await signIn(here.ana, { width: 1000, height: 640 });
    const ben = await signIn(there.ben, { width: 375, height: 700 });
    async function send(title) {
      await ana.goto(`${here.origin}/compose?to=Bee`);
      await fill(ana, { Title: title, Message: "Which datum do they use?" });
      await press(ana, "Send");
      await flush(here, there);
      await ana.reload();
    }

    await ben.goto(`${there.origin}/addresses`);
    await fill(ben, { "Who is it for?": "Ana" });
    await press(ben, "Create address");
    await ana.goto(`${here.origin}/contacts`);
    await fill(ana, {
      Name: "Bee",
      "Their address": await ben.locator(".once pre").first().textContent(),
    });
    await sees(ben, `@${there.origin}`);
    await press(ana, "Add contact");
    await sees(ana, `someone at ${there.name}`);
    expect(await ana.content()).not.toMatch(/agc_buzon_\w/);

    await send("Tide tables");
    await sees(ana, `Ben@${there.name}`, "Delivered");
    await ben.goto(there.origin);
    await sees(ben, `Ana@${here.name}`);
    await ben.getByRole("link", { name: "Tide tables" }).click();
    await sees(ben, `Ana@${here.name}`, "Your reply");
    await ben.locator("summary", { hasText: "Block the sender" }).click();
    await press(ben, "Block the sender");
    await flush(there, here);
    await send("Refused");
    await sees(ana, "Failed", "was not delivered. That address takes no cards from you");

    await there.close();
    await send("Regretted");
    await press(ana, "Withdraw");
    await send("Still on its way");
    await sees(ana, "Waiting", "Their relay is not answering.");
    expect(await ana.locator("main").innerText()).not.toMatch(/delivered/i);
    expect(await seriousFaults(ana)).toEqual([]);
    await ana.goto(`${here.origin}/sent`);
    await sees(ana, "Waiting", "Withdrawal not confirmed", "Failed", "Picked up");
    // The contact's name may be all that tells two people on one relay apart.
    const who = ana.locator(".who").first();
    const [cell, label] = [await who.boundingBox(), await who.getByText("Bee").boundingBox()];
    expect(label.x + label.width).toBeLessThanOrEqual(cell.x + cell.width);

    await ana.getByRole("link", { name: "Still on its way" }).click();
    await instance(there.env);
    await flush(here, there);
    // The page looks again by itself every few seconds, and at once when it is shown.
    await ana.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
    await ana.getByText("Failed", { exact: true }).waitFor();
    await sees(ana, "was not delivered");
  },
);
