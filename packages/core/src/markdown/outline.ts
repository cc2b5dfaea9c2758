import MarkdownIt from "markdown-it";
import { frontMatterEnd } from "./front-matter.js";

/** Offsets are into the text that was outlined. */
export interface Section {
  /** As written, without its `#`s or underline, on one line. */
  heading: string;
  level: number;
  /** Unique in the document, never empty, and the anchor that GitHub gives the heading. */
  address: string;
  parent: Section | undefined;
  /** Counted from 1. */
  line: number;
  start: number;
  /** Just past the heading's last line. */
  bodyStart: number;
  /** Where the next heading of any level starts. */
  ownEnd: number;
  /** Where the section ends, subsections included. */
  end: number;
}

export interface Outline {
  /** Just past the YAML front matter, or 0. */
  contentStart: number;
  /** The text between the front matter and the first heading. */
  preamble: string;
  sections: Section[];
  /** Code and HTML blocks, whose lines are not prose, in order. */
  literals: { kind: "code" | "html"; start: number; end: number }[];
}

const LITERAL_KINDS: Record<string, "code" | "html"> = {
  fence: "code",
  code_block: "code",
  html_block: "html",
};

const MAX_NESTING = 96;

// HTML is on so that a comment hides what is inside it. Inline parsing is not needed.
const blockParser = new MarkdownIt({ html: true });
blockParser.core.ruler.enableOnly(["normalize", "block"]);
// At its own limit of 100 levels the library drops the rest of the document. Just short of that,
// a line is passed over, as nothing so deep is one of the document's headings.
blockParser.block.ruler.before("table", "too_deep", (state, line) => {
  if (state.level < MAX_NESTING) return false;
  state.line = line + 1;
  return true;
});

/** A document's headings as CommonMark reads them, leaving out those inside quotes and lists. */
export function outline(text: string): Outline {
  const contentStart = frontMatterEnd(text) ?? (text.startsWith("\ufeff") ? 1 : 0);
  const lineStarts = [
    0,
    ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
  ];
  const skippedLines = lineStarts.findLastIndex((start) => start <= contentStart);
  const offsetOf = (line: number): number =>
    Math.max(lineStarts[line + skippedLines] ?? text.length, contentStart);

  const tokens = blockParser.parse(text.slice(contentStart), {});
  const addressOf = createSlugger();
  const sections: Section[] = [];
  const literals: Outline["literals"] = [];
  for (const [index, token] of tokens.entries()) {
    const kind = LITERAL_KINDS[token.type];
    if (kind && token.map) {
      literals.push({ kind, start: offsetOf(token.map[0]), end: offsetOf(token.map[1]) });
    }
    if (token.type !== "heading_open" || token.level > 0 || !token.map) continue;
    const heading = (tokens[index + 1]?.content ?? "").replace(/\s+/g, " ").trim();
    const level = Number(token.tag.slice(1));
    const start = offsetOf(token.map[0]);
    let parent = sections.at(-1);
    if (parent) parent.ownEnd = start;
    for (; parent && parent.level >= level; parent = parent.parent) parent.end = start;
    sections.push({
      heading,
      level,
      address: addressOf(heading),
      parent,
      line: token.map[0] + skippedLines + 1,
      start,
      bodyStart: offsetOf(token.map[1]),
      ownEnd: text.length,
      end: text.length,
    });
  }
  return {
    contentStart,
    preamble: text.slice(contentStart, sections[0]?.start),
    sections,
    literals,
  };
}

function createSlugger(): (heading: string) => string {
  const repeats = new Map<string, number>();
  return (heading) => {
    const slug =
      heading
        .replace(/\]\([^()]*\)/g, "")
        .toLowerCase()
        .replace(/[^\p{L}\p{N}\p{M} _-]|\p{Variation_Selector}/gu, "")
        .replaceAll(" ", "-") || "section";
    let address = slug;
    while (repeats.has(address)) {
      const count = (repeats.get(slug) ?? 0) + 1;
      repeats.set(slug, count);
      address = `${slug}-${count}`;
    }
    repeats.set(address, 0);
    return address;
  };
}
