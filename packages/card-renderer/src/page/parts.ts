import { type Html, type HtmlValue, html } from "@mcp-cards/core";
import { splitCode } from "../card/wording.js";

/** Plain text, in which only `code` is set apart. */
export const textWithCode = (text: string): HtmlValue =>
  splitCode(text).map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part));

/** A link if the whole value is an http(s) address with no `{placeholder}`, else prose. */
export function linkOrText(value: string): HtmlValue {
  const isAddress = /^https?:\/\/[^\s{}]+$/i.test(value) && URL.canParse(value);
  return isAddress ? html`<a href="${value}" rel="noreferrer">${value}</a>` : textWithCode(value);
}

export const emptyState = (text: string): Html => html`<p class="empty">${text}</p>`;

export const notices = (texts: string[] = []): Html[] =>
  texts.map((text) => html`<p class="notice" dir="auto">${textWithCode(text)}</p>\n`);
