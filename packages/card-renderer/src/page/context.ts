import { type Html, type HtmlValue, html } from "@mcp-cards/core";
import { outline, type Section } from "@mcp-cards/core/markdown";
import type { Card } from "../card/model.js";
import { hasNoContext, NO_CONTEXT } from "../card/wording.js";
import { emptyState, notices } from "./parts.js";
import { hasTooMuchMarkup, renderSections } from "./safe-markdown.js";

interface DocumentOptions {
  open: boolean;
  /** A line end breaks the line. */
  breaks?: boolean;
}

/** Every heading below level 1 folds, with its subsections inside it. */
function renderDocument(
  markdown: string,
  anchorPrefix: string,
  { open, breaks }: DocumentOptions,
): HtmlValue {
  if (!markdown.trim()) return emptyState("This file is empty.");
  if (hasTooMuchMarkup(markdown)) return html`<pre>${markdown}</pre>`;
  const { contentStart, sections } = outline(markdown);
  const frontMatter = markdown.slice(0, contentStart).trim();
  const [preamble, ...parts] = renderSections(markdown.slice(contentStart), anchorPrefix, breaks);
  const top: HtmlValue[] = [frontMatter && html`<pre>${frontMatter}</pre>`, preamble?.body];
  const folds: Section[] = [];
  const closeFolds = (level: number): void => {
    while ((folds.at(-1)?.level ?? 0) >= level) {
      folds.pop();
      top.push(html`</div></details>\n`);
    }
  };
  for (const [index, section] of sections.entries()) {
    const { heading = "(untitled)", body } = parts[index] ?? {};
    const id = anchorPrefix + section.address;
    closeFolds(section.level);
    if (section.level === 1) {
      top.push(html`<h3 id="${id}" dir="auto">${heading}</h3>\n${body}`);
      continue;
    }
    folds.push(section);
    top.push(
      html`<details id="${id}"${open && " open"}><summary dir="auto">${heading}</summary><div>\n${body}`,
    );
  }
  closeFolds(1);
  return top;
}

export function contextPanel(
  context: NonNullable<Card["context"]>,
  drawing: DocumentOptions,
): HtmlValue {
  const prefixes = new Set<string>();
  // No heading's anchor holds ":" or "=", so these ids and the page's own cannot clash with one.
  const prefixOf = (source: string): string => {
    const slug = source.replace(/[^\p{L}\p{N}./_-]+/gu, "-");
    const prefix = prefixes.has(`${slug}:`) ? `${slug}~${prefixes.size}:` : `${slug}:`;
    prefixes.add(prefix);
    return prefix;
  };
  const documents = context.documents.map(({ source, markdown }, index): Html => {
    const content = renderDocument(markdown, index === 0 ? "" : prefixOf(source), drawing);
    const unfold =
      index === 0 &&
      html`<button class="unfold" type="button" lang="en" hidden>Expand all</button>`;
    return html`<div class="source"><span class="key">${source}</span>${unfold}</div>
<div class="document">\n${content}</div>\n`;
  });
  return [notices(context.notices), documents, hasNoContext(context) && emptyState(NO_CONTEXT)];
}
