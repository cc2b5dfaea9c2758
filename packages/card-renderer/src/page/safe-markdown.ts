import { type Html, html, trustedHtml } from "@mcp-cards/core";
import MarkdownIt, { type Token } from "markdown-it";

// HTML is parsed, as in core's outline, so that both see the same headings. None of it is passed on.
const parser = new MarkdownIt({ html: true });
const { rules } = parser.renderer;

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

rules.html_block = (tokens, index) => {
  const source = withoutComments(tokens[index]?.content ?? "").trim();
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
function vetLinks(inline: Token[], anchorPrefix: string): void {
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

const draw = (tokens: Token[]): Html =>
  trustedHtml(parser.renderer.render(tokens, parser.options, {}));

interface Part {
  heading: Html | undefined;
  body: Html;
}

/** A document as safe HTML: what precedes its first heading, then one part per outline section. */
export function drawParts(markdown: string, anchorPrefix: string): Part[] {
  const groups: Token[][] = [[]];
  for (const token of parser.parse(markdown, {})) {
    if (token.type === "heading_open" && token.level === 0) groups.push([]);
    // Each outermost block reads in the direction of its first letter.
    if (token.nesting === 1 && token.level === 0) token.attrSet("dir", "auto");
    // A wide table scrolls sideways, which a keyboard can do only if it takes focus.
    if (token.type === "table_open") token.attrSet("tabindex", "0");
    if (token.children) vetLinks(token.children, anchorPrefix);
    groups.at(-1)?.push(token);
  }
  return groups.map((tokens, index) => {
    if (index === 0) return { heading: undefined, body: draw(tokens) };
    // A heading is a button, so it cannot hold a link.
    const words = tokens[1]?.children?.filter(({ type }) => !type.startsWith("link_")) ?? [];
    const heading = draw(words);
    return { heading: String(heading).trim() ? heading : undefined, body: draw(tokens.slice(3)) };
  });
}
