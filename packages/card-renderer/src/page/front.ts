import { type Html, html } from "@mcp-cards/core";
import type { Card } from "../card/model.js";
import { monogramOf, nameOf, oneLinerOf } from "../card/wording.js";
import { textWithCode } from "./parts.js";
import { rosette } from "./rosette.js";

/** The visible label of the flip checkbox, which has its own accessible name. */
export const flipButton = html`<label class="turn" for="card=flip" lang="en" aria-hidden="true"><span>Turn over</span><svg viewBox="0 0 16 16"><path d="M13.2 8.6a5.25 5.25 0 1 1-1.5-4.3l1.5 1.5M13.4 2.6v3.4H10"/></svg></label>`;

function nameSizeOf(name: string): string {
  // Chinese, Japanese and Korean characters are about twice as wide.
  const width = name.replace(/[\u2e80-\ud7af]/g, "..").length;
  if (width <= 14) return "large";
  return width <= 36 ? "medium" : "small";
}

const PICTURE = /^data:image\/(?:png|jpeg|webp|gif|avif);base64,[A-Za-z0-9+/]+=*$/;

const avatar = (card: Card): Html =>
  PICTURE.test(card.picture ?? "")
    ? html`<img class="picture" alt="" src="${card.picture}">`
    : html`<span class="monogram">${monogramOf(nameOf(card))}</span>`;

/** A name that reads from right to left mirrors the whole face. */
export function front(card: Card): Html {
  const name = nameOf(card);
  const oneLiner = oneLinerOf(card);
  const chips = card.chips?.filter(Boolean) ?? [];
  return html`<section class="face front" aria-label="Front" dir="auto">
<div class="emblem" aria-hidden="true">${rosette(name)}${avatar(card)}</div>
<label class="anywhere" for="card=flip" aria-hidden="true"></label>
<div class="who">
<h1 class="${nameSizeOf(name)}">${name}</h1>
${card.title && html`<p class="title"><bdi>${card.title}</bdi></p>`}
${oneLiner && html`<p class="one-liner"><bdi>${textWithCode(oneLiner)}</bdi></p>`}
</div>
<div class="imprint">
${card.domain && html`<p class="domain"><bdi>${card.domain}</bdi></p>`}
${chips.length > 0 && html`<ul class="chips">${chips.map((chip) => html`<li><bdi>${chip}</bdi></li>`)}</ul>`}
</div>
${flipButton}
</section>`;
}
