// Our block in an AGENTS.md. Nothing outside its two marker lines is ever changed.
import { lineAt } from "@mcp-cards/core";
import { lineEndOf } from "@mcp-cards/core/files";
import { literalAt, type ParsedMarkdown, parseMarkdown } from "../instructions/document.js";
import { damagedFile } from "../project/parse-errors.js";

const START = "<!-- context-card:facts:start -->";
const END = "<!-- context-card:facts:end -->";
const BANNER =
  '<!-- Written by "context-card author", which replaces this block. Write your own text outside it. -->';
const MARKER_LINE = /^<!-- context-card:facts:(?:start|end) -->(?=[ \t]*$)/gm;

export const withMarkers = (body: string): string => `${START}\n${BANNER}\n\n${body}\n\n${END}`;

export interface BlockLocation {
  /** The block as it stands, with LF line ends. */
  current: string | undefined;
  /** Whether the text around the block has a title of its own. */
  hasTitle: boolean;
  /** The whole text with `block` in place of the current one, or else at the end. */
  withBlock(block: string): string;
}

/** Where the block's markers start and end, if the text has a block. */
function findBlock(parsed: ParsedMarkdown, name: string): [from: number, to: number] | undefined {
  const { text } = parsed;
  // Markers inside a code block or another comment do not count.
  const markers = [...text.matchAll(MARKER_LINE)].filter(({ index }) => {
    const literal = literalAt(parsed, index);
    return (
      literal?.kind === "html" && !text.slice(literal.start, index).trimStart().startsWith("<!--")
    );
  });
  const [start, end] = markers;
  if (!start) return undefined;
  const misplaced = markers.find(([marker], index) => marker !== [START, END][index]);
  if (end && !misplaced) return [start.index, end.index + END.length];
  throw damagedFile(
    name,
    "the block of facts needs exactly one start marker, then one end marker",
    lineAt(text, (misplaced ?? start).index),
  );
}

export function locateBlock(text: string, name: string): BlockLocation {
  const parsed = parseMarkdown(text, name);
  const found = findBlock(parsed, name);
  const [from, to] = found ?? [text.length, text.length];
  const lineEnd = lineEndOf(text);
  const blankLine = /[\r\n]$/.test(text) ? lineEnd : lineEnd + lineEnd;
  const before = found || !text ? text.slice(0, from) : text + blankLine;
  const after = found ? text.slice(to) : lineEnd;
  return {
    current: found && text.slice(from, to).replace(/\r\n?/g, "\n"),
    hasTitle: parsed.outline.sections.some(
      (section) => section.level === 1 && (section.start < from || section.start >= to),
    ),
    withBlock: (block) => before + block.replaceAll("\n", lineEnd) + after,
  };
}
