import axe from "axe-core";
import { type Browser, chromium, type Page } from "playwright-core";
import { chromiumPath } from "./programs.js";

/** Use as `describe.skipIf(noChromium)`. */
export const noChromium = !chromiumPath;

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: chromiumPath,
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** What axe rates serious or critical on the page as it stands, one line per fault. */
export async function seriousFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  // Without this, axe also works out a selector for every element that passes.
  const { violations } = await page.evaluate<axe.AxeResults>(
    'axe.run({ resultTypes: ["violations"] }).then(({ violations }) => ({ violations }))',
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`),
    );
}
