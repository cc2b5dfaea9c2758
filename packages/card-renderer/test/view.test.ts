import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { showInAppsHost } from "../../../test/support/apps-host.js";
import { launchBrowser, noChromium } from "../../../test/support/browser.js";
import { viewMeta } from "../src/index.js";
import { cardView } from "../src/tooling/index.js";
import { fullCard } from "./cards.js";

describe.skipIf(noChromium)("the view in an MCP Apps host", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  const withCard = { content: [], _meta: viewMeta(fullCard) };

  async function show(result, options = {}) {
    const page = await browser.newPage({ reducedMotion: "reduce", offline: true });
    onTestFinished(() => page.close());
    const noise = [];
    page.on("console", (message) => noise.push(message.text()));
    page.on("pageerror", (error) => noise.push(error.message));
    page.on("request", (request) => noise.push(request.url()));
    if (options.clock) await page.clock.install();
    const frame = await showInAppsHost(
      page,
      await cardView("ui://a/b", "Card").read(),
      result,
      options,
    );
    const send = (message) => page.evaluate(`send(${JSON.stringify(message)})`);
    return { page, frame, noise, send };
  }

  test("draws the card, and its height follows the layout both ways", async () => {
    const { page, frame, noise } = await show(withCard);
    const height = (test) =>
      page.waitForFunction(`document.querySelector("iframe").offsetHeight ${test}`);
    await height("> 420");
    expect(await frame.locator("h1").textContent()).toBe("Tide Tables");
    await frame.getByRole("radio", { name: "Portrait" }).check();
    await height("> 620");
    await frame.getByRole("radio", { name: "Landscape" }).check();
    await height("< 520");
    expect(noise).toEqual([]);
  });

  test("follows the host's theme", async () => {
    const { frame, send } = await show(withCard, { theme: "dark" });
    const paper = () =>
      frame.locator(".front").evaluate((node) => getComputedStyle(node).backgroundColor);
    expect(await paper()).toBe("rgb(29, 30, 33)");
    await send({ method: "ui/notifications/host-context-changed", params: { theme: "light" } });
    await expect.poll(paper, { timeout: 60_000 }).toBe("rgb(253, 252, 249)");
  });

  test("follows a section link itself, and hands a web link to the host", async () => {
    const { page, frame } = await show(withCard);
    await frame.locator(".front .turn").click();
    await frame.getByRole("radio", { name: "Context" }).check();
    await frame.getByRole("link", { name: "the checks" }).click();
    expect(await frame.locator("#checks table").isVisible()).toBe(true);
    await frame.getByRole("link", { name: "the site" }).click();
    const asked = await page.waitForFunction("received.find((m) => m.method === 'ui/open-link')");
    expect((await asked.jsonValue()).params).toEqual({ url: "https://example.com" });
    expect(await frame.locator(".card").count()).toBe(1);
  });

  test("answers the host's requests", async () => {
    const { page, send } = await show(withCard);
    await send({ id: "a", method: "ui/resource-teardown", params: {} });
    await send({ id: "b", method: "unknown" });
    await page.waitForFunction("received.some((m) => m.id === 'b')");
    expect(await page.evaluate("received.filter((m) => !m.method)")).toMatchObject([
      { id: "a", result: {} },
      { id: "b", error: { code: -32601 } },
    ]);
  });

  test.each([
    [{ content: [] }, "No card has arrived"],
    [{ isError: true, content: [{ type: "text", text: "<b>Bad</b>" }] }, "drawn. <b>Bad</b>"],
  ])("explains the result %j", async (result, message) => {
    const { frame } = await show(result);
    expect(await frame.getByText(message).getAttribute("role")).toBe("status");
  });

  test("says when no result comes, and still draws a late one", async () => {
    const { page, frame, send } = await show(undefined, { clock: true });
    await page.clock.fastForward(11_000);
    await frame.getByText("No card has arrived").waitFor();
    await send({ method: "ui/notifications/tool-result", params: withCard });
    expect(await frame.locator("h1").textContent()).toBe("Tide Tables");
  });
});
