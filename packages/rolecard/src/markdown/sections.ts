import { type Section as Heading, outline } from "@mcp-cards/core/markdown";
import { unixLines } from "../text.js";
import {
  escapeRoundMarkers,
  type Mode,
  markedMode,
  unescapeMarkers,
  withoutMarkers,
} from "./markers.js";

export interface Section {
  heading: string;
  /** The heading as written, if it has a marker. */
  marked?: string;
  mode: Mode | "all";
  /** Its cleaned heading and its own lines, up to the next heading of any level. */
  text: string;
}

const PREAMBLE_HEADING = "(开头部分)";

/** What a heading's subsections inherit. `byHashes` is true when the marker stood in a `#` heading. */
interface Scope {
  mode: Section["mode"];
  byHashes: boolean;
}

/** `inRoundBrackets` says whether "(v1)" is a marker. */
export function sectionsOf(content: string, inRoundBrackets = true): Section[] {
  const text = unixLines(content);
  const headings = headingsIn(asCommonMark(text));
  // Of an underlined paragraph only the last line is the heading. The rest is ordinary text.
  const starts = headings.map(({ start, bodyStart }) => {
    const lines = text.slice(start, bodyStart).trimEnd().split("\n");
    return lines.slice(0, -2).reduce((offset, line) => offset + line.length + 1, start);
  });
  const preamble = text.slice(0, starts[0]);
  const sections: Section[] = preamble.trim()
    ? [{ heading: PREAMBLE_HEADING, mode: "all", text: preamble }]
    : [];

  const scopes = new Map<Heading | undefined, Scope>();
  let scope: Scope = { mode: "all", byHashes: false };
  for (const [index, heading] of headings.entries()) {
    const start = starts[index] ?? heading.start;
    const written = text.slice(start, heading.bodyStart).replace(/\n$/, "");
    const underline = written.lastIndexOf("\n");
    const byHashes = underline < 0;
    const title = byHashes ? written.slice(heading.level) : written.slice(0, underline);
    const read = inRoundBrackets ? title : escapeRoundMarkers(title);
    const mode = markedMode(read);
    if (mode) scope = { mode, byHashes };
    // A `---` meant as a rule makes the line above it a heading. That must not end a marked section.
    else if (byHashes || !scope.byHashes) {
      scope = scopes.get(heading.parent) ?? { mode: "all", byHashes: false };
    }
    scopes.set(heading, scope);

    const clean = read === title ? withoutMarkers(title) : unescapeMarkers(withoutMarkers(read));
    const line = byHashes
      ? `${"#".repeat(heading.level)} ${clean}`
      : (mode ? clean : title) + written.slice(underline);
    sections.push({
      heading: clean,
      marked: mode && title.trim(),
      mode: scope.mode,
      text: line + text.slice(start + written.length, starts[index + 1]),
    });
  }
  return sections;
}

/** A fence that never closes is a divider or a slip, and must not hide the markers below it. */
function headingsIn(text: string): Heading[] {
  const { sections, literals } = outline(text);
  const { start = 0, end = 0 } = literals.at(-1) ?? {};
  const [opener = "", ...lines] = text.slice(start, end).trimEnd().split("\n");
  const fence = /^ {0,3}(`{3,}|~{3,})/.exec(opener)?.[1];
  if (!fence || end < text.length || lines.at(-1)?.trim().startsWith(fence)) return sections;
  return outline(`${text.slice(0, start)}x${text.slice(start + 1)}`).sections;
}

/**
 * In a card, neither a `<tag>` nor an opening `---` hides a heading, and a heading is `#`s in the
 * first column followed by any white space. This rewrites the text so that a CommonMark parser finds
 * the same headings, and keeps every offset.
 */
function asCommonMark(text: string): string {
  return text
    .replace(/^( {0,3})<|^( {1,3})#|^#(?=#*$)/gm, "$1$2x")
    .replace(/^(#{1,6})[^\S\n]/gm, "$1 ")
    .replace(/^---(?=[ \t]*\n(?:(?!---).*\n)*?#{1,6} )/, "***");
}
