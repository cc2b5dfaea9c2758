// A memory file taken apart for merging: its facts as written, and the frame around them.
import { applyChange, isSplit, readFafm, withHeader } from "../fafm/file.js";
import { spacerPattern } from "../fafm/insertion-point.js";
import type { Fact } from "../store.js";

/** The line that stands for all the facts in a frame. */
export const FACTS_MARK = "# facts, merged by context-card\n";

export interface Item {
  /** Undefined for a spacer line, which merges as a fact does. */
  fact?: Fact;
  /** With the comments above it and the blank lines around it. */
  source: string;
}

export interface Parts {
  frame: string;
  /** In file order, keyed by occurrence number and id, since an id may be repeated. */
  items: Map<string, Item>;
  indent: number;
}

/** With LF line ends. Undefined when the facts are not a block list. Throws for a damaged file. */
export function partsOf(bytes: Buffer, name: string): Parts | undefined {
  const text = bytes.toString().replaceAll("\r\n", "\n");
  let file = readFafm(Buffer.from(text && !text.endsWith("\n") ? `${text}\n` : text), name);
  const { facts } = file;
  if (facts.length === 0) {
    // A placeholder fact shows where facts would go.
    const epoch = new Date(0);
    const placeholder = { id: "stand-in", text: name };
    file = applyChange(
      withHeader(file, name, "", epoch),
      name,
      { kind: "append", facts: [placeholder] },
      epoch,
    );
  }
  if (!isSplit(file)) return undefined;

  const { bounds, indent } = file;
  // A comment after a fact, and no deeper than its dash, is about what comes next.
  const trailing = new RegExp(`(?<=\\n)\\n*(?: {0,${indent}}#[^\\n]*\\n+)*$`);
  const items = new Map<string, Item>();
  const turns = new Map<string, number>();
  let lead = "";
  for (const [index, fact] of file.facts.entries()) {
    const source = file.bytes.toString("utf8", bounds[index], bounds[index + 1]);
    const end = /\|\+|>\+/.test(source) ? source.length : source.search(trailing);
    const turn = turns.get(fact.id) ?? 0;
    turns.set(fact.id, turn + 1);
    const key = `${turn} ${fact.id}`;
    if (facts.length > 0) items.set(key, { fact, source: lead + source.slice(0, end) });
    let from = end;
    for (const spacer of source.slice(end - 1).matchAll(spacerPattern(indent))) {
      const to = end + spacer.index + spacer[0].length;
      items.set(`spacer ${spacer[1]}`, { source: source.slice(from, to) });
      from = to;
    }
    lead = source.slice(from);
  }
  const frame =
    file.bytes.toString("utf8", 0, bounds[0]) +
    FACTS_MARK +
    lead +
    file.bytes.toString("utf8", bounds.at(-1));
  return { frame, items, indent };
}

export function reindented(source: string, from: number, to: number): string {
  if (to >= from) return source.replace(/^(?=[^\n])/gm, " ".repeat(to - from));
  return source.replace(new RegExp(`^ {1,${from - to}}`, "gm"), "");
}
