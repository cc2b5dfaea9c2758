import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchBrowser, noChromium, seriousFaults } from "../../../test/support/browser.js";
import { tempFolder } from "../../../test/support/folders.js";
import { renderHtml } from "../src/index.js";
import { fullCard } from "./cards.js";

const TABS = ["About", "Skills", "Context", "Memory", "Discovery"];
const LIGHT_PAPER = "rgb(253, 252, 249)";
const DARK_PAPER = "rgb(29, 30, 33)";

function cardFullOf(text) {
  return {
    name: text,
    title: text,
    description: text,
    domain: text,
    chips: [text],
    accent: text,
    lang: text,
    picture: text,
    details: [{ label: text, value: text }],
    skills: [
      {
        name: text,
        description: text,
        kind: text,
        version: text,
        examples: [text],
        notes: [text],
        tags: [text],
      },
    ],
    context: {
      documents: [0, 1].map(() => ({ source: text, markdown: `## ${text}\n\n${text}` })),
      notices: [text],
    },
    memory: {
      total: 1,
      facts: [
        {
          text,
          id: text,
          tags: [text],
          expires: text,
          written: text,
          citations: [{ place: `a ${text}`.replace(/[^ -~]/g, ""), state: "moved" }],
        },
      ],
      notices: [text],
    },
    discovery: [{ concern: text, source: text, mediaType: text }],
  };
}

describe.skipIf(noChromium)("the page in Chromium", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function open({ card = fullCard, options = {}, hash = "", ...settings } = {}) {
    const page = await browser.newPage({ reducedMotion: "reduce", offline: true, ...settings });
    onTestFinished(() => page.close());
    const file = join(tempFolder({ "card.html": renderHtml(card, options) }), "card.html");
    const url = pathToFileURL(file).href;
    const noise = [];
    page.on("request", (request) => request.url().startsWith(url) || noise.push(request.url()));
    page.on("console", (message) => noise.push(message.text()));
    page.on("pageerror", (error) => noise.push(error.message));
    await page.goto(url + hash);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const shown = (selector) => page.locator(`${selector}:visible`).count();
    const ground = (selector) =>
      page.locator(selector).evaluate((node) => getComputedStyle(node).backgroundColor);
    return { page, noise, press, shown, ground };
  }

  test("facts can be searched, by their citations and marks too", async () => {
    const facts = [
      { text: "Café opens at nine", citations: [{ place: "src/hours.js:3", state: "changed" }] },
      ...Array.from({ length: 150 }, (_, n) => ({ text: `Fact ${n}` })),
    ];
    const card = { name: "Shop", memory: { total: facts.length, facts } };
    const { page, noise, shown } = await open({ card, hash: "#tab=memory" });
    for (const [words, count] of [
      ["CAFE nine", 1],
      ["stale hours.js", 1],
      ["fact 149", 1],
      ["none", 0],
    ]) {
      await page.getByRole("searchbox").fill(words);
      expect(await shown(".memory li")).toBe(count);
      expect(await page.locator(".search output").textContent()).toBe(`${count} of 151`);
    }
    expect(await page.getByRole("searchbox").evaluate((box) => getComputedStyle(box).opacity)).toBe(
      "1",
    );
    await page.getByRole("searchbox").fill("");
    expect([await page.locator("li[hidden]").count(), noise]).toEqual([0, []]);
  });

  test("the keyboard works everything with scripts off", async () => {
    const { page, press, shown, ground } = await open({ javaScriptEnabled: false });
    expect([await shown(".front"), await shown(".back")]).toEqual([1, 0]);
    await press("Tab", "Space", "Tab");
    expect([await shown(".front"), await shown(".back")]).toEqual([0, 1]);
    for (const tab of TABS) {
      expect(await page.locator(".panel:visible").getAttribute("aria-label")).toBe(tab);
      await press("ArrowRight");
    }
    // To Context, then past its panel and two links to the first section.
    await press("ArrowRight", "ArrowRight", "Tab", "Tab", "Tab", "Tab", "Enter");
    expect(await shown("#build pre")).toBe(1);
    expect(await shown(".unfold")).toBe(0);

    await page.reload();
    await press("Tab", "Tab", "ArrowRight");
    const { width, height } = await page.locator(".card").boundingBox();
    expect(height).toBeGreaterThan(width);
    await press("Tab", "ArrowLeft");
    expect(await ground(".front")).toBe(DARK_PAPER);
    await press("Tab", "Space");
    expect([await shown(".face"), await shown(".panel")]).toEqual([2, 5]);
  });

  test("a click turns the card, and its back grows with its content from a fixed top", async () => {
    const { page, shown } = await open({ reducedMotion: "no-preference" });
    const before = await page.locator(".card").boundingBox();
    await page.locator(".front").click({ position: { x: 20, y: 20 } });
    await page.getByRole("radio", { name: "Context" }).check();
    await page.getByRole("button", { name: "Expand all" }).click();
    expect(await shown("#checks table")).toBe(1);
    const after = await page.locator(".card").boundingBox();
    expect([after.y, after.height > 2 * before.height]).toEqual([before.y, true]);
    const hidden = (node) => node.scrollHeight - node.clientHeight;
    expect(await page.locator(".panel:visible").evaluate(hidden)).toBe(0);
    await page.getByRole("button", { name: "Collapse all" }).click();
    expect(await shown("#checks table")).toBe(0);
    await page.locator(".back .turn").click();
    await page.locator(".back").waitFor({ state: "hidden" });
  });

  test("the page follows the system, whatever the card's theme", async () => {
    const { page, ground } = await open({ options: { theme: "light" }, colorScheme: "dark" });
    expect([await ground("body"), await ground(".front")]).toEqual([
      "rgb(15, 16, 18)",
      LIGHT_PAPER,
    ]);
    await page.getByRole("radio", { name: "Auto" }).check();
    expect(await ground(".front")).toBe(DARK_PAPER);
  });

  test.each([
    ["#checks", "#checks table"],
    ["#代码风格", "blockquote"],
    ["#web/AGENTS.md:build", "text=Use Vite."],
    ["#tab=memory", ".verified"],
  ])("%s opens the back at its place", async (hash, selector) => {
    const { page } = await open({ hash });
    const place = await page.locator(selector).boundingBox();
    const tabs = await page.locator(".tabs").boundingBox();
    expect(tabs.y).toBeGreaterThanOrEqual(0);
    expect(place.y).toBeGreaterThan(tabs.y + tabs.height);
    expect(place.y).toBeLessThan(page.viewportSize().height);
  });

  test("a link finds its section far down a long document", async () => {
    const markdown = "## Part\n\nText.\n\n### Detail\n\nMore.\n\n".repeat(500);
    const card = { name: "x", context: { documents: [{ source: "AGENTS.md", markdown }] } };
    const { page } = await open({ card, hash: "#detail-300" });
    await page.waitForFunction(() => {
      const { x, y } = document.querySelector("#detail-300 summary").getBoundingClientRect();
      return document.elementFromPoint(x + 10, y + 10)?.closest("#detail-300");
    });
    expect(await page.locator("details[open]").count()).toBe(2);
  });

  test("a link to nothing leaves the front up", async () => {
    const { shown, noise } = await open({ hash: "#tab=']%E0" });
    expect([await shown(".front"), noise]).toEqual([1, []]);
  });

  test("a printout is light, with everything open, and leaves the page as it was", async () => {
    const { page, shown, ground } = await open({ options: { theme: "dark" } });
    const openFolds = "document.querySelectorAll('details[open]').length";
    await page.evaluate(`addEventListener("beforeprint", () => { self.printed = ${openFolds} })`);
    await page.pdf();
    expect(await page.evaluate(`[printed, ${openFolds}]`)).toEqual([4, 0]);
    await page.emulateMedia({ media: "print" });
    expect([await shown(".face"), await shown(".panel"), await shown(".switches")]).toEqual([
      2, 5, 0,
    ]);
    expect(await ground(".front")).toBe(LIGHT_PAPER);
  });

  test.each([
    ["light", { theme: "light", layout: "landscape" }],
    ["dark", { theme: "dark", layout: "landscape", accent: "#001" }],
    ["light", { theme: "dark", layout: "portrait" }],
    ["dark", { theme: "light", layout: "portrait", accent: "#777" }],
  ])("axe finds no serious fault on a %s page with %j", async (colorScheme, options) => {
    const { page, noise } = await open({ options, colorScheme });
    expect(await seriousFaults(page)).toEqual([]);
    await page.locator(".front .turn").click();
    for (const name of TABS) {
      await page.getByRole("radio", { name }).check();
      expect(await seriousFaults(page), name).toEqual([]);
    }
    await page.getByRole("checkbox", { name: "Both sides" }).check();
    expect(await seriousFaults(page)).toEqual([]);
    expect(noise).toEqual([]);
  });

  test.each([320, 640, 1280])("nothing is out of reach at %i pixels", async (width) => {
    const card = cardFullOf(`${"W".repeat(150)} ${"字".repeat(60)}`);
    const { page } = await open({
      card,
      options: { expanded: true },
      viewport: { width, height: 700 },
    });
    const spilling = await page.$$eval("html, .stage, .face, .panel", (nodes) =>
      nodes
        .filter(
          (node) =>
            node.scrollWidth > node.clientWidth ||
            (node.matches(".face") && node.scrollHeight > node.clientHeight),
        )
        .map((node) => node.className),
    );
    expect(spilling).toEqual([]);
  });

  test("right-to-left text reads from the right in every field, and code from the left", async () => {
    const word = "גאות";
    const card = cardFullOf(word);
    const markdown = `${word}\n\n- ${word}\n\n> ${word} \`a()\`\n\n| ${word} |\n| - |\n| ${word} |`;
    card.context.documents = [{ source: "AGENTS.md", markdown: `## ${word}\n\n${markdown}` }];
    card.discovery[0] = { concern: word, source: "AGENTS.md", mediaType: "text/markdown" };
    card.memory.facts[0].expires = "2030-01-01";
    const { page } = await open({ card, options: { expanded: true } });
    const directions = (locator) =>
      locator.evaluateAll((nodes) => [
        ...new Set(nodes.map((node) => getComputedStyle(node).direction)),
      ]);
    expect(await directions(page.getByText(word))).toEqual(["rtl"]);
    expect(await directions(page.locator("code"))).toEqual(["ltr"]);
    const leftOf = async (selector) => (await page.locator(selector).boundingBox()).x;
    expect(await leftOf(".emblem")).toBeLessThan(await leftOf("h1"));
  });

  test.each([4, 14])("a printout splits no word in a table of %i columns", async (columns) => {
    const row = (cell) => `|${` ${cell} |`.repeat(columns)}\n`;
    const markdown = row("Measurement") + row("-") + row("1,234,567.89 altogether");
    const card = { name: "x", context: { documents: [{ source: "AGENTS.md", markdown }] } };
    const { page } = await open({ card, viewport: { width: 703, height: 900 } });
    await page.emulateMedia({ media: "print" });
    const places = await page.$$eval("td", (cells) =>
      cells.map((cell) => {
        const number = new Range();
        number.setStart(cell.firstChild, 0);
        number.setEnd(cell.firstChild, 12);
        return [number.getClientRects().length, cell.getBoundingClientRect().right <= innerWidth];
      }),
    );
    expect(places).toEqual(Array(columns).fill([1, true]));
  });

  test("a long word in a table leaves room for the other columns", async () => {
    const markdown = `| A | B |\n| - | - |\n| ${"some words ".repeat(20)} | ${"long".repeat(40)} |`;
    const card = { name: "x", context: { documents: [{ source: "AGENTS.md", markdown }] } };
    const { page } = await open({ card, options: { expanded: true } });
    expect((await page.locator("td").first().boundingBox()).width).toBeGreaterThan(150);
  });

  test("markup in any field stays text, and asks for nothing", async () => {
    const text = `"'></title></style><script>document.title=1</script><img src="http://127.0.0.1/a"> ![a](http://127.0.0.1/b) [c](javascript:void(0))`;
    const { page, noise } = await open({ card: cardFullOf(text), options: { expanded: true } });
    expect(await page.locator("h1").textContent()).toBe(text);
    expect(await page.locator(".fact").textContent()).toBe(text);
    expect(await page.locator("main :is(script, img, a, style)").count()).toBe(0);
    expect(noise).toEqual([]);
  });

  test("the page's policy runs no script but its own", async () => {
    const { page } = await open();
    const ran = await page.evaluate(() => {
      document.body.append(
        Object.assign(document.createElement("script"), { text: "self.ran = 1" }),
      );
      return "ran" in self;
    });
    expect(ran).toBe(false);
  });
});
