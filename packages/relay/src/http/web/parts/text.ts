import { type Html, type HtmlValue, html, revealInvisible } from "@mcp-cards/core";
import type { Visit } from "../visit.js";

const PICTURE = String.raw`\p{Extended_Pictographic}[\uFE0F\p{Emoji_Modifier}]?`;
const EMOJI = new RegExp(String.raw`(${PICTURE}(?:\u200D${PICTURE}){0,3})`, "u");
// ASCII alone and no user, so that where a link leads is exactly what it reads.
const LINK =
  /(?<![^\s([<"'])(https?:\/\/[a-z\d.-]{1,253}(?::\d{1,5})?(?:\/[\w/?#&=%+~.:@-]{0,2000})?)(?<![.:?])(?=[.,;:!?)\]>"']{0,3}(?:\s|$))/i;

const alternate = <Piece>(
  text: string,
  pattern: RegExp,
  plain: (piece: string) => Piece,
  matched: (piece: string) => Piece,
): Piece[] => text.split(pattern).map((piece, index) => (index % 2 ? matched : plain)(piece));

/** Someone's text with its invisible characters spelled out, except those that make up an emoji. */
export const shown = (text: string): string =>
  alternate(text, EMOJI, revealInvisible, String).join("");

/** A name or title, kept from reordering the words around it. */
export const named = (text: string): Html => html`<bdi>${shown(text)}</bdi>`;

export const withLinks = (text: string): HtmlValue =>
  alternate<HtmlValue>(
    shown(text),
    LINK,
    String,
    (url) => html`<a href="${url}" rel="noopener noreferrer nofollow" target="_blank">${url}</a>`,
  );

const format = (locale: string, timeStyle?: "short"): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle, timeZone: "UTC" });
const FORMATS = { en: format("en-GB", "short"), es: format("es", "short") };

/** In UTC, until the script puts it in the reader's own zone. */
export function time({ language }: Visit, when: string | number): Html {
  const date = new Date(when);
  return html`<time datetime="${date.toISOString()}">${FORMATS[language].format(date)} UTC</time>`;
}

const DAY_FORMATS = { en: format("en-GB"), es: format("es") };

/** A date without a time, which is the same in every zone. */
export const day = ({ language }: Visit, date: string): string =>
  DAY_FORMATS[language].format(new Date(date));

export const joined = (parts: HtmlValue[]): HtmlValue =>
  parts.filter(Boolean).map((part, index) => (index ? html` · ${part}` : part));
