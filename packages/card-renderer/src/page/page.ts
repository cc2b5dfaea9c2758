import { createHash } from "node:crypto";
import { type Html, html, trustedHtml } from "@mcp-cards/core";
import type { Card, CardOptions } from "../card/model.js";
import { cardOptions, checkOptions, HEX_COLOR } from "../card/options.js";
import { VIEW_KEY } from "../card/view-key.js";
import { nameOf, oneLinerOf } from "../card/wording.js";
import { back } from "./back.js";
import { front } from "./front.js";
import { paletteCss } from "./palette.js";
import { withPlainDescription } from "./safe-markdown.js";
import { PAGE_SCRIPT } from "./script.js";
import { BACK_CSS } from "./styles/back.js";
import { EMBEDDED_CSS } from "./styles/embedded.js";
import { FLAT_CSS } from "./styles/flat.js";
import { FRONT_CSS } from "./styles/front.js";
import { STAGE_CSS } from "./styles/stage.js";

const POLICY = [
  "default-src 'none'",
  "style-src 'unsafe-inline'",
  "img-src data:",
  `script-src 'sha256-${createHash("sha256").update(PAGE_SCRIPT).digest("base64")}'`,
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

function choice(name: string, labels: string[], chosen: string): Html {
  const radios = labels.map((label) => {
    const value = label.toLowerCase();
    return html`<label><input type="radio" name="${name.toLowerCase()}" value="${value}"${value === chosen && " checked"}>${label}</label>`;
  });
  return html`<div class="${name.toLowerCase()}" role="radiogroup" aria-label="${name}">${radios}</div>`;
}

/** One self-contained page. The same card and options always give the same bytes. */
export function renderHtml(card: Card, options: CardOptions = {}): string {
  const {
    theme = "auto",
    layout = "landscape",
    accent = HEX_COLOR.exec(card.accent ?? "")?.[0],
    expanded = false,
  } = checkOptions(cardOptions, options);
  const lang = /^[a-z]{2,3}(?:-[a-z\d]{2,8}){0,3}$/i.exec(card.lang ?? "")?.[0] ?? "en";
  const plain = withPlainDescription(card);
  const css = [paletteCss(accent), STAGE_CSS, FRONT_CSS, BACK_CSS, FLAT_CSS, EMBEDDED_CSS].join("");
  return String(html`<!doctype html>
<html lang="${lang}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${trustedHtml(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="${oneLinerOf(plain)}">
<title>${nameOf(card)} — business card</title>
<style>${trustedHtml(css)}</style>
</head>
<body>
<main class="stage" lang="${lang}">
<input class="flip" id="card=flip" type="checkbox" lang="en" aria-label="Turn over">
<div class="card">
${front(plain)}
${back(card, expanded)}
</div>
<div class="switches" lang="en">
${choice("Layout", ["Landscape", "Portrait"], layout)}
${choice("Theme", ["Light", "Dark", "Auto"], theme)}
<div><label><input type="checkbox" name="expanded"${expanded && " checked"}>Both sides</label></div>
</div>
</main>
<script>${trustedHtml(PAGE_SCRIPT)}</script>
</body>
</html>
`);
}

/** The `_meta` of a tool result, from which `cardView` draws the card. */
export function viewMeta(card: Card, options: CardOptions = {}): Record<string, unknown> {
  return { [VIEW_KEY]: { html: renderHtml(card, options) } };
}
