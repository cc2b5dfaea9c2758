import { type Html, html, occursOver, trustedHtml } from "@mcp-cards/core";
import MarkdownIt, { type Token } from "markdown-it";
import type { Card } from "../card/model.js";
import { markWideTables } from "./tables.js";

// HTML is parsed, as in core's outline, so that both see the same headings. None of it is passed on.
const parser = new MarkdownIt({ html: true });
const { rules } = parser.renderer;

// A document with more would need gigabytes to lay out, so it is shown as written.
const MARKUP = /[\n*_`[<|~]/;
const MAX_MARKUP = 200_000;

/** Such a text is shown as it is written, and never parsed. */
export const hasTooMuchMarkup = (markdown: string): boolean =>
  occursOver(markdown, MARKUP, MAX_MARKUP);

/** A comment that is never closed stays, so that it does not hide the rest of the file. */
function withoutComments(source: string): string {
  let kept = "";
  let from = 0;
  for (;;) {
    const start = source.indexOf("<!--", from);
    const end = start < 0 ? -1 : source.indexOf("-->", start + 2);
    if (end < 0) return kept + source.slice(from);
    kept += source.slice(from, start);
    from = end + 3;
  }
}

rules.html_block = (tokens, index, { breaks }) => {
  const source = withoutComments(tokens[index]?.content ?? "").trim();
  // In a persona, a tag such as <START> heads lines of prose.
  if (source && breaks) {
    const inline = parser.parseInline(source, {})[0]?.children ?? [];
    sanitizeLinks(inline, "");
    return String(html`<p dir="auto">${renderTokens(inline, true)}</p>\n`);
  }
  return source && String(html`<pre>${source}</pre>\n`);
};
rules.html_inline = (tokens, index) => {
  const source = withoutComments(tokens[index]?.content ?? "");
  return /^<br ?\/?>$/i.test(source) ? "<br>" : String(html`${source}`);
};
rules.image = (tokens, index) => {
  const alt = tokens[index]?.content;
  return String(html`<span class="image">[image${alt && `: ${alt}`}]</span>`);
};

/** Keeps links to the web and within the document. Others would be dead, wherever the page is. */
function sanitizeLinks(inline: Token[], anchorPrefix: string): void {
  let tag = "a";
  for (const [index, token] of inline.entries()) {
    if (token.type === "link_close") token.tag = tag;
    if (token.type !== "link_open") continue;
    const href = String(token.attrGet("href"));
    const hasText = inline[index + 1]?.type !== "link_close";
    tag = hasText && /^(?:https?:\/\/|mailto:|#.)/i.test(href) ? "a" : "span";
    token.tag = tag;
    if (tag === "span") token.attrs = [["title", href]];
    else if (href.startsWith("#")) token.attrSet("href", `#${anchorPrefix}${href.slice(1)}`);
    else token.attrSet("rel", "noreferrer");
  }
}

const renderTokens = (tokens: Token[], breaks: boolean): Html =>
  trustedHtml(parser.renderer.render(tokens, { ...parser.options, breaks }, {}));

/** The words alone, on one line. */
function plainText(markdown: string): string {
  if (hasTooMuchMarkup(markdown)) return markdown;
  const wordsOf = ({ type, content, children }: Token): string => {
    if (type === "inline") return `${children?.map(wordsOf).join("")} `;
    if (type.endsWith("break")) return " ";
    if (type === "list_item_close") return "· ";
    return type.startsWith("html_") ? withoutComments(content) : content;
  };
  const words = parser.parse(markdown, {}).map(wordsOf).join("");
  return words.replace(/([.!?。！？] )· |· $/g, "$1").trim();
}

/** For the places where a description cannot have markup. */
export const withPlainDescription = (card: Card): Card =>
  card.markdown ? { ...card, description: plainText(card.description ?? "") } : card;

interface Part {
  heading: Html | undefined;
  body: Html;
}

/** A short text, such as a persona's description, whose line ends break its lines. */
export const renderText = (markdown: string): Html[] =>
  renderSections(markdown, "", true).map(
    ({ heading, body }) => html`${heading && html`<h3 dir="auto">${heading}</h3>`}${body}`,
  );

/** A document as safe HTML: what precedes its first heading, then one part per outline section. */
export function renderSections(markdown: string, anchorPrefix: string, breaks = false): Part[] {
  const groups: Token[][] = [[]];
  const all = parser.parse(markdown, {});
  markWideTables(all);
  for (const token of all) {
    if (token.type === "heading_open" && token.level === 0) groups.push([]);
    // Each outermost block reads in the direction of its first letter.
    if (token.nesting === 1 && token.level === 0) token.attrSet("dir", "auto");
    // A wide table scrolls sideways, which a keyboard can do only if it takes focus.
    if (token.type === "table_open") token.attrSet("tabindex", "0");
    if (token.children) sanitizeLinks(token.children, anchorPrefix);
    groups.at(-1)?.push(token);
  }
  return groups.map((tokens, index) => {
    if (index === 0) return { heading: undefined, body: renderTokens(tokens, breaks) };
    // A heading is a button, so it cannot hold a link.
    const words = tokens[1]?.children?.filter(({ type }) => !type.startsWith("link_")) ?? [];
    const heading = renderTokens(words, false);
    return {
      heading: String(heading).trim() ? heading : undefined,
      body: renderTokens(tokens.slice(3), breaks),
    };
  });
}
