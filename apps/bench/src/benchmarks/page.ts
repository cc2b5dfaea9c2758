import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { renderHtml } from "@mcp-cards/card-renderer";
import { launchBrowser, noChromium } from "../../../../test/support/browser.js";
import { markdown } from "../support/corpus.js";
import { median, millisecondsOf } from "../support/measure.js";
import { scratchFolder } from "../support/places.js";
import type { Gap, Row } from "../support/report.js";
import { englishFact } from "./english-facts.js";

const TURNS = 5;
const CONTROLS = [
  ".flip",
  "[name=tab][value=memory]",
  "[name=tab][value=context]",
  ".unfold",
  "[name=theme][value=dark]",
  "[name=expanded]",
];

/** Runs in the page, and ends at the second frame after the click. */
const clickScript = (selector: string): string => `
  document.querySelector(${JSON.stringify(selector)}).click();
  new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));`;

/** The page of a card with 10,000 facts and a 1 MB AGENTS.md. */
export async function* page(): AsyncGenerator<Row | Gap> {
  if (noChromium)
    return yield { work: "The card's page", remedy: "Install Chromium, or set CHROMIUM_PATH" };
  const facts = Array.from({ length: 10_000 }, (_, n) => ({
    id: `fact-${n}`,
    text: englishFact(n),
    tags: [],
  }));
  const card = {
    name: "Tide Tables",
    context: { documents: [{ source: "AGENTS.md", markdown: markdown(1e6) }] },
    memory: { total: facts.length, facts },
  };
  const file = join(scratchFolder({ "card.html": renderHtml(card) }), "card.html");
  const [drawing, loading, clicks]: [number[], number[], number[]] = [[], [], []];
  const browser = await launchBrowser();
  for (let turn = 0; turn < TURNS; turn++) {
    drawing.push(await millisecondsOf(() => renderHtml(card)));
    const tab = await browser.newPage({ reducedMotion: "reduce" });
    loading.push(await millisecondsOf(() => tab.goto(pathToFileURL(file).href)));
    const times: number[] = [];
    for (const control of CONTROLS)
      times.push(await millisecondsOf(() => tab.evaluate(clickScript(control))));
    clicks.push(Math.max(...times));
    await tab.close();
  }
  await browser.close();
  yield { work: "The page's size", unit: "MB", ours: statSync(file).size / 1e6 };
  yield {
    work: "The page's size for a name alone",
    unit: "kB",
    ours: Buffer.byteLength(renderHtml({ name: "A" })) / 1e3,
  };
  yield { work: "`renderHtml`", unit: "ms", ours: median(drawing) };
  yield { work: "Loading the page from disk", unit: "ms", ours: median(loading) };
  yield { work: "The slowest click on a tab or a switch", unit: "ms", ours: median(clicks) };
}
