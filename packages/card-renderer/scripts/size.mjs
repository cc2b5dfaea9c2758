// Measures the page of a card with 10,000 facts and a 1 MB document, for the manual.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { renderHtml } from "@mcp-cards/card-renderer";
import { launchChromium } from "./chromium.mjs";

const TURNS = 5;
const CLICKS = {
  "Turning the card": ".flip",
  "The Memory tab": "[name=tab][value=memory]",
  "The Context tab": "[name=tab][value=context]",
  "Expand all": ".unfold",
  "The dark theme": "[name=theme][value=dark]",
  "Both sides": "[name=expanded]",
};

const instructions = readFileSync(new URL("../../../AGENTS.md", import.meta.url), "utf8");
const markdown = instructions.repeat(Math.ceil(1e6 / instructions.length));
const facts = Array.from({ length: 10_000 }, (_, index) => ({
  id: `fact-${index}`,
  text: `The gauge at harbour ${index} reports its heights in metres, every ten minutes.`,
  tags: ["gauges"],
}));
const card = {
  name: "Tide Tables",
  context: { documents: [{ source: "AGENTS.md", markdown }] },
  memory: { total: facts.length, facts },
};

const times = new Map();
async function timed(name, work) {
  const start = performance.now();
  const result = await work();
  times.set(name, [...(times.get(name) ?? []), performance.now() - start]);
  return result;
}

/** Runs in the page, and ends at the second frame after the click. */
function clickAndWait(selector) {
  document.querySelector(selector).click();
  return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
}

const folder = mkdtempSync(join(tmpdir(), "card-size-"));
const file = join(folder, "card.html");
const browser = await launchChromium();
try {
  for (let turn = 0; turn < TURNS; turn++) {
    writeFileSync(file, await timed("renderHtml", () => renderHtml(card)));
    const page = await browser.newPage({ reducedMotion: "reduce" });
    await timed("Loading it from disk", () => page.goto(pathToFileURL(file).href));
    for (const [name, selector] of Object.entries(CLICKS)) {
      await timed(name, () => page.evaluate(clickAndWait, selector));
    }
    await page.close();
  }
  console.log(
    `An empty card: ${Math.round(Buffer.byteLength(renderHtml({ name: "A" })) / 1e3)} kB`,
  );
  console.log(`The page: ${(readFileSync(file).length / 1e6).toFixed(1)} MB`);
  for (const [name, all] of times) {
    const median = all.sort((one, other) => one - other)[Math.floor(TURNS / 2)];
    console.log(`${name}: ${Math.round(median)} ms`);
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
