import { counted, formatCount } from "@mcp-cards/core";
import { outline } from "@mcp-cards/core/markdown";
import * as z from "zod";
import type { Card } from "../card/model.js";
import { checkOptions } from "../card/options.js";
import {
  clip,
  hasNoContext,
  isStale,
  NO_CONTEXT,
  nameOf,
  omittedFactsNote,
  versionLabel,
} from "../card/wording.js";
import { withPlainDescription } from "../page/safe-markdown.js";
import { escapeCell, escapeLine } from "./escape.js";

const markdownOptions = z.object({ detail: z.enum(["tldr", "full"]).default("tldr") });

/** How many of each thing to list, and how long a text may be. */
const LIMITS = {
  tldr: { facts: 5, items: 30, text: 160, description: 1000 },
  full: { facts: Infinity, items: Infinity, text: Infinity, description: Infinity },
};

type Limits = typeof LIMITS.full;
type Block = string | false | undefined;

/** The first `limits.items` lines, then a count of the rest. */
function limitedList<Item>(items: Item[], limits: Limits, draw: (item: Item) => string): string[] {
  const lines = items.slice(0, limits.items).map(draw);
  const rest = items.length - lines.length;
  return rest > 0 ? [...lines, `and ${formatCount(rest)} more`] : lines;
}

const bullets = (lines: string[]): string => lines.map((line) => `- ${line}`).join("\n");
const quoted = (notices: string[] = []): string[] => notices.map((text) => `> ${escapeLine(text)}`);
const clipAndEscape = (text: string, limits: Limits): string => escapeLine(clip(text, limits.text));

function about(card: Card, limits: Limits): Block[] {
  const {
    title,
    domain,
    chips = [],
    description = card.oneLiner,
    details = [],
  } = withPlainDescription(card);
  return [
    `### ${escapeLine(nameOf(card))} — business card`,
    title && escapeLine(title),
    escapeLine([domain, ...chips].filter(Boolean).join(" · ")),
    description && escapeLine(clip(description, limits.description)),
    bullets(limitedList(details, limits, ({ label, value }) => escapeLine(`${label}: ${value}`))),
  ];
}

function skills({ skills = [] }: Card, limits: Limits): Block[] {
  if (skills.length === 0) return [];
  const lines = limitedList(
    skills,
    limits,
    ({ name, version, description, examples = [], notes = [] }) => {
      const label = escapeLine([name, versionLabel(version)].filter(Boolean).join(" "));
      const more = limits === LIMITS.full ? [...examples.map((one) => `“${one}”`), ...notes] : [];
      const line = description ? `${label} — ${clipAndEscape(description, limits)}` : label;
      return [line, ...more.map(escapeLine)].join("\n  - ");
    },
  );
  return [`**Skills** (${formatCount(skills.length)})`, bullets(lines)];
}

function context({ context }: Card, limits: Limits): Block[] {
  if (!context) return [];
  const lines = limitedList(context.documents, limits, ({ source, markdown }) => {
    const sections = outline(markdown).sections.filter(({ level }) => level > 1);
    const headings = limitedList(sections, limits, ({ heading }) => clipAndEscape(heading, limits));
    return headings.length > 0
      ? `${escapeLine(source)}: ${headings.join(" · ")}`
      : escapeLine(source);
  });
  return [
    "**Context**",
    ...quoted(context.notices),
    hasNoContext(context) ? NO_CONTEXT : bullets(lines),
  ];
}

function memory({ memory }: Card, limits: Limits): Block[] {
  if (!memory) return [];
  const total = Math.max(memory.total, memory.facts.length);
  const lines = memory.facts.slice(0, limits.facts).map((fact) => {
    const places = (fact.citations ?? []).map(({ place, state }) =>
      state === "unchanged" ? place : `${place} ${state}`,
    );
    const text = clipAndEscape(fact.text, limits);
    const marked = isStale(fact) ? `**Stale:** ${text}` : `${text}${fact.verified ? " ✓" : ""}`;
    return places.length > 0 ? `${marked} (${clipAndEscape(places.join(", "), limits)})` : marked;
  });
  return [
    total === 0 && memory.notices?.length ? "**Memory**" : `**Memory** (${counted(total, "fact")})`,
    ...quoted(memory.notices),
    bullets(lines),
    omittedFactsNote(lines.length, total, memory.notices),
  ];
}

function discovery({ discovery = [] }: Card, limits: Limits): Block[] {
  if (discovery.length === 0) return [];
  const rows = discovery
    .slice(0, limits.items)
    .map(({ concern, source, mediaType }) => [concern, source, mediaType].map(escapeCell));
  const rest = discovery.length - rows.length;
  return [
    "**Discovery**",
    [["Concern", "Source", "Media type"], ["---", "---", "---"], ...rows]
      .map((cells) => `| ${cells.join(" | ")} |`)
      .join("\n"),
    rest > 0 && `and ${formatCount(rest)} more`,
  ];
}

/** The card for a chat or a pull request. "tldr", the default, counts what it leaves out. */
export function renderMarkdown(card: Card, options: { detail?: "tldr" | "full" } = {}): string {
  const limits = LIMITS[checkOptions(markdownOptions, options).detail];
  return [about, skills, context, memory, discovery]
    .flatMap((part) => part(card, limits))
    .filter(Boolean)
    .join("\n\n");
}
