// Draws docs/images/card-light.png and card-dark.png from a card's page on standard input:
//   node packages/context-card/dist/bin.js card --stdout | node packages/card-renderer/scripts/pictures.mjs

import { existsSync } from "node:fs";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const cardPage = await text(process.stdin);
if (!cardPage.includes('class="stage"')) {
  console.error("Standard input is not a card's page. Pipe in `context-card card --stdout`.");
  process.exit(2);
}

const DESK = `<style>
:root{color-scheme:light dark}
body{position:relative;width:1200px;height:892px;margin:0;border-radius:16px;background:light-dark(#ebe9e3,#0f1012)}
iframe{position:absolute;width:816px;height:520px;border:0}
</style>
<iframe style="left:4px;top:4px"></iframe><iframe style="right:4px;bottom:0"></iframe>`;

const CARD_ALONE =
  "body{background:none!important}.back{max-height:var(--face)}.panel{min-height:0;overflow:hidden}.switches,.front .turn{display:none}";

const executablePath = process.env.CHROMIUM_PATH || ["/usr/bin/chromium"].find(existsSync);
const browser = await chromium.launch(executablePath ? { executablePath } : { channel: "chrome" });
for (const colorScheme of ["light", "dark"]) {
  const page = await browser.newPage({
    colorScheme,
    deviceScaleFactor: 1.5,
    reducedMotion: "reduce",
  });
  await page.setContent(DESK);
  const [front, back] = page.mainFrame().childFrames();
  for (const face of [front, back]) {
    await face.setContent(cardPage);
    await face.addStyleTag({ content: CARD_ALONE });
  }
  await back.evaluate(() => {
    document.querySelector(".flip").click();
    document.querySelector("[name=tab][value=context]")?.click();
  });
  const path = fileURLToPath(
    new URL(`../../../docs/images/card-${colorScheme}.png`, import.meta.url),
  );
  await page.locator("body").screenshot({ path, omitBackground: true });
  console.log(`Wrote ${path}`);
}
await browser.close();
