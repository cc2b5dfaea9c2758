// Search over instructions. A long section is split, so that the part that matches is what is shown.

import { cutText } from "@mcp-cards/core";
import type { Section } from "@mcp-cards/core/markdown";
import { getOrInsert } from "../collections.js";
import { SearchIndex, topMatches } from "../search/ranking.js";
import type { Instructions, ParsedMarkdown } from "./document.js";
import { headingPath, shortHeading, trimText } from "./sections.js";

const PASSAGE_LENGTH = 3000;
// Enough to settle a tie for the nearer file, and too little to beat a better match.
const NEARNESS_BONUS = 1.02;

interface Passage {
  /** Undefined for the text before the first heading. */
  section: Section | undefined;
  text: string;
  /** Whether the section has more than this. */
  isPart: boolean;
}

export interface Hit extends Passage {
  file: Instructions;
}

const passagesByFile = new WeakMap<ParsedMarkdown, Passage[]>();
// The heading counts twice: it says what the whole passage is about.
const index = new SearchIndex<Passage>(({ section, text }) =>
  section ? `${headingPath(section)} ${shortHeading(section)} ${text}` : text,
);

/** `files` are nearest first. */
export function searchInstructions(
  files: readonly Instructions[],
  query: string,
  limit: number,
): { hits: Hit[]; total: number } {
  const all = files.flatMap((file, distance) =>
    passagesOf(file.parsed).map((passage) => ({ passage, file, distance })),
  );
  const matches = index.search(
    all.map(({ passage }) => passage),
    query,
  );
  for (const position of matches.positions) {
    if (all[position]?.distance === 0) (matches.scores[position] as number) *= NEARNESS_BONUS;
  }
  const hits = topMatches(matches, limit).flatMap((position) => {
    const found = all[position];
    return found ? [{ ...found.passage, file: found.file }] : [];
  });
  return { hits, total: matches.positions.length };
}

function passagesOf(parsed: ParsedMarkdown): Passage[] {
  const { text, outline } = parsed;
  return getOrInsert(passagesByFile, parsed, () => [
    ...split(undefined, outline.preamble),
    ...outline.sections.flatMap((section) =>
      split(section, text.slice(section.bodyStart, section.ownEnd)),
    ),
  ]);
}

function split(section: Section | undefined, body: string): Passage[] {
  const parts: string[] = [];
  for (let rest = trimText(body); rest; rest = rest.slice(parts.at(-1)?.length))
    parts.push(leadingPart(rest, PASSAGE_LENGTH));
  const hasSubsections = section !== undefined && section.ownEnd < section.end;
  return parts.map((part) => ({
    section,
    text: part.trim(),
    isPart: parts.length > 1 || hasSubsections,
  }));
}

/** At most `max` characters from the start of `text`, ending with a paragraph or a line if possible. */
export function leadingPart(text: string, max: number): string {
  if (text.length <= max) return text;
  const most = cutText(text, max) || text.slice(0, max);
  for (const boundary of ["\n\n", "\n", " "]) {
    const end = most.lastIndexOf(boundary);
    if (end > max / 2) return most.slice(0, end + boundary.length);
  }
  return most;
}
