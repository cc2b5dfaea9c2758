import { formatCount, type Html, type HtmlValue, html } from "@mcp-cards/core";
import type { Card } from "../card/model.js";
import {
  type CardFact,
  isStale,
  NO_DISCOVERY,
  nameOf,
  omittedFactsNote,
  versionLabel,
} from "../card/wording.js";
import { contextPanel } from "./context.js";
import { flipButton } from "./front.js";
import { emptyState, linkOrText, notices, textWithCode } from "./parts.js";
import { hasTooMuchMarkup, renderText } from "./safe-markdown.js";

interface Tab {
  label: string;
  count?: number;
  content: HtmlValue;
}

// The browser lays out only the batches that are in sight.
const FACTS_PER_BATCH = 100;

function about({ description, oneLiner, markdown, details = [] }: Card): HtmlValue {
  const paragraphs = (description || oneLiner || "").split(/\n\s*\n/).filter((text) => text.trim());
  if (paragraphs.length + details.length === 0) return emptyState("No description is written yet.");
  const rows = details.map(
    ({ label, value }) =>
      html`<div><dt><bdi>${label}</bdi></dt><dd dir="auto">${linkOrText(value)}</dd></div>\n`,
  );
  return [
    markdown && description && !hasTooMuchMarkup(description)
      ? html`<div class="lead document">\n${renderText(description)}</div>\n`
      : paragraphs.map(
          (text) => html`<p class="lead" dir="auto">${textWithCode(text.trim())}</p>\n`,
        ),
    rows.length > 0 && html`<dl class="rows">\n${rows}</dl>`,
  ];
}

function footnote(parts: HtmlValue[], tags: string[] = []): HtmlValue {
  const all = [...parts.filter(Boolean), ...tags.map((tag) => html`<bdi>#${tag}</bdi>`)];
  return all.length > 0 && html`<p class="footnote">${all.map((part) => [part, " "])}</p>`;
}

function skills(list: NonNullable<Card["skills"]>): Html {
  const items = list.map(
    ({ name, kind, version, description, examples = [], notes = [], tags }) => {
      const label = [kind, versionLabel(version)].filter(Boolean).join(" · ");
      const parts = [
        description && html`<p dir="auto">${textWithCode(description)}</p>`,
        examples.map((example) => html`<p class="example" dir="auto">${example}</p>`),
        footnote(notes.map((note) => html`<bdi>${note}</bdi>`)),
        footnote([], tags),
      ];
      return html`<li dir="auto"><p class="skill"><b>${name}</b> ${label && html`<span>${label}</span>`}</p>${parts}</li>\n`;
    },
  );
  return html`<ul class="entries">\n${items}</ul>`;
}

function fact(one: CardFact): Html {
  const { text, id, tags, verified, pinned, written, expires, citations = [] } = one;
  const notes = [
    id && html`<bdi class="key">${id}</bdi>`,
    pinned && html`<bdi class="verified">pinned</bdi>`,
    verified && !isStale(one) && html`<bdi class="verified">✓ verified</bdi>`,
    written && html`<bdi>${written}</bdi>`,
    expires && html`<bdi>expires ${expires}</bdi>`,
  ];
  const places = citations.map(
    ({ place, state }) =>
      html`<bdi><code>${place}</code>${state !== "unchanged" && ` ${state}`}</bdi>`,
  );
  const mark = isStale(one) && html`<bdi class="stale">Stale</bdi> `;
  return html`<li dir="auto"><p class="fact">${mark}${textWithCode(text.trim())}</p> ${footnote(places)}${footnote(notes, tags)}</li>\n`;
}

// Hidden until the script that it needs has run.
const SEARCH = html`<p class="search" hidden><input type="search" aria-label="Search facts" placeholder="Search facts"> <output></output></p>\n`;

function memory({ facts, total, notices: texts }: NonNullable<Card["memory"]>): HtmlValue {
  const items = facts.map(fact);
  const batches: Html[] = [];
  for (let start = 0; start < items.length; start += FACTS_PER_BATCH) {
    const batch = items.slice(start, start + FACTS_PER_BATCH);
    batches.push(html`<ul class="entries${start > 0 && " later"}">\n${batch}</ul>`);
  }
  const rest = omittedFactsNote(facts.length, total, texts);
  return [facts.length > 1 && SEARCH, notices(texts), batches, rest && emptyState(rest)];
}

function discovery(sources: NonNullable<Card["discovery"]>): Html {
  if (sources.length === 0) return emptyState(NO_DISCOVERY);
  const rows = sources.map(
    ({ concern, source, mediaType }) =>
      html`<div><dt><bdi>${concern}</bdi></dt><dd>${linkOrText(source)} <span class="key">${mediaType}</span></dd></div>\n`,
  );
  return html`<dl class="rows sources">\n${rows}</dl>`;
}

function* tabsOf(card: Card, expanded: boolean): Generator<Tab> {
  yield { label: "About", content: about(card) };
  if (card.skills?.length) {
    yield { label: "Skills", count: card.skills.length, content: skills(card.skills) };
  }
  if (card.context)
    yield {
      label: "Context",
      content: contextPanel(card.context, { open: expanded, breaks: card.markdown }),
    };
  if (card.memory) {
    const count = Math.max(card.memory.total, card.memory.facts.length);
    yield { label: "Memory", count, content: memory(card.memory) };
  }
  if (card.discovery) yield { label: "Discovery", content: discovery(card.discovery) };
}

export function back(card: Card, expanded: boolean): Html {
  const tabs = [...tabsOf(card, expanded)].map(({ label, count, content }, index) => {
    const key = label.toLowerCase();
    const heading = html`${label}${count ? html` <small>${formatCount(count)}</small>` : ""}`;
    return {
      handle: html`<label><input type="radio" name="tab" value="${key}"${index === 0 && " checked"}>${heading}</label>\n`,
      panel: html`<section class="panel ${key}" data-tab="${key}" aria-label="${label}" tabindex="0">
<h2 lang="en">${heading}</h2>
${content}
</section>\n`,
    };
  });
  return html`<section class="face back" aria-label="Back">
<div class="tabs" lang="en" role="radiogroup" aria-label="Tab">
${tabs.map(({ handle }) => handle)}</div>
${tabs.map(({ panel }) => panel)}<p class="signature"><bdi>${nameOf(card)}</bdi></p>
${flipButton}
</section>`;
}
