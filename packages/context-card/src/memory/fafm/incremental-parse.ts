// Reads a file as three parts: what precedes the facts, the facts one by one, and what follows.
// Facts whose bytes did not change since the last read are not parsed again.

import { isSeq } from "yaml";
import { orUndefined } from "../../project/problems.js";
import type { Fact } from "../store.js";
import { type Header, parseFull } from "./full-parse.js";
import { readItems } from "./items.js";

export interface SplitFile {
  /** UTF-8. */
  bytes: Buffer;
  header: Header;
  facts: readonly Fact[];
  /** Fact `i` is the bytes from `bounds[i]` to `bounds[i + 1]`, with any comments after it. */
  bounds: readonly number[];
  /** The column of the list's dashes. */
  indent: number;
  /** Everything but the facts and the timestamp. While it stays the same, so does the header. */
  frame: string;
}

/** The value of a top-level `last_etched` that is written as times usually are. */
export const LAST_ETCHED =
  /(?<=(?:^|\n)last_etched: {1,9})(["']?)\d{4}-[\dT:.+-]+[\dZ]\1(?=\r?\n| +#| *$)/;

const LIST_START = /^(?: +(?:#[^\n]*)?\r?\n|#[^\n]*\n|\r?\n)*( *)-(?=\s)/;
const SEARCHED_BYTES = 64 * 1024;
const COMPARED_BYTES = 4096;

/** Undefined when the facts are not a plain block list, or do not parse. Use the full parse then. */
export function parseIncrementally(bytes: Buffer, previous?: SplitFile): SplitFile | undefined {
  const list = findList(bytes);
  if (!list) return undefined;
  const { start, indent } = list;
  const read = readList(bytes, start, indent, previous?.indent === indent ? previous : undefined);
  if (!read) return undefined;

  const head = bytes.toString("utf8", 0, start);
  const tail = bytes.toString("utf8", read.bounds.at(-1));
  const frame = [head.replace(LAST_ETCHED, "0"), indent, tail.replace(LAST_ETCHED, "0")].join("\0");
  const header = frame === previous?.frame ? previous.header : headerOf(head, indent, tail);
  return header && { bytes, header, ...read, indent, frame };
}

/** A guess at where the first fact's line starts. `headerOf` confirms it. */
function findList(bytes: Buffer): { start: number; indent: number } | undefined {
  const memory = Math.max(bytes.indexOf("\nmemory:"), 0);
  for (
    let key = bytes.indexOf(" facts:", memory);
    key >= 0;
    key = bytes.indexOf(" facts:", key + 1)
  ) {
    if (!/\n {0,16}$/.test(bytes.toString("latin1", Math.max(key - 17, 0), key))) continue;
    const next = bytes.indexOf("\n", key) + 1;
    const [lead, indent] =
      LIST_START.exec(bytes.toString("latin1", next, next + SEARCHED_BYTES)) ?? [];
    if (lead === undefined || indent === undefined) return undefined;
    return { start: next + lead.length - indent.length - 1, indent: indent.length };
  }
  return undefined;
}

/** Parses the file with one placeholder in place of its facts, and checks that it is the only fact. */
function headerOf(head: string, indent: number, tail: string): Header | undefined {
  const parsed = orUndefined(() => parseFull(`${head}${" ".repeat(indent)}- fact\n${tail}`, ""));
  const list = parsed?.document.getIn(["memory", "facts"], true);
  const isOurs =
    isSeq(list) &&
    !list.flow &&
    list.items.length === 1 &&
    list.range?.[0] === head.length + indent;
  // A directive can change what the facts' scalars mean.
  return isOurs && !/^\ufeff?%/m.test(head) ? parsed?.header : undefined;
}

type List = Pick<SplitFile, "facts" | "bounds">;

function readList(
  bytes: Buffer,
  start: number,
  indent: number,
  previous?: SplitFile,
): List | undefined {
  const { facts = [], bounds = [start] } = previous ?? {};
  const shiftBefore = start - (bounds[0] ?? 0);
  const shiftAfter = bytes.length - (previous?.bytes.length ?? 0);
  const [first, last] = previous ? changedRange(bytes.subarray(start), previous) : [0, 0];
  const keepsEnd = last < facts.length;
  const from = (bounds[first] ?? 0) + shiftBefore;
  const to = keepsEnd ? (bounds[last] ?? 0) + shiftAfter : bytes.length;

  const text = bytes.toString("utf8", from, to);
  const sources = itemSources(text, indent);
  const isAscii = text.length === to - from;
  const ends: number[] = [];
  let end = from;
  for (const source of sources) {
    end += isAscii ? source.length : Buffer.byteLength(source);
    ends.push(end);
  }
  if (keepsEnd && end !== to) return readList(bytes, start, indent);

  // Between two changes that lie far apart, most facts are still the same.
  const known = new Map<string, Fact | undefined>();
  for (let index = first; index < last; index++) {
    known.set(
      previous?.bytes.toString("utf8", bounds[index], bounds[index + 1]) ?? "",
      facts[index],
    );
  }
  const middle = known.size > 0 ? readUnknown(sources, known) : readItems(sources);
  if (!middle.every((fact) => fact !== undefined)) return undefined;

  return {
    facts: facts.slice(0, first).concat(middle, facts.slice(last)),
    bounds: shifted(bounds.slice(0, first + 1), shiftBefore).concat(
      ends,
      shifted(bounds.slice(last + 1), shiftAfter),
    ),
  };
}

function readUnknown(
  sources: string[],
  known: Map<string, Fact | undefined>,
): (Fact | undefined)[] {
  const kept = sources.map((source) => {
    const fact = known.get(source);
    if (fact) known.delete(source);
    return fact;
  });
  const parsed = readItems(sources.filter((_source, index) => !kept[index])).values();
  return kept.map((fact) => fact ?? parsed.next().value);
}

const shifted = (offsets: number[], by: number): number[] =>
  by === 0 ? offsets : offsets.map((offset) => offset + by);

/** The previous facts, from `first` up to `last`, that the new bytes may have touched. */
function changedRange(
  list: Buffer,
  { bytes, bounds, facts, indent }: SplitFile,
): [first: number, last: number] {
  const start = bounds[0] ?? 0;
  const old = bytes.subarray(start);
  const most = Math.min(list.length, old.length);
  const prefix = sameLength(most, (from, to) => list.compare(old, from, to, from, to) === 0);
  const suffix = sameLength(
    most - prefix,
    (from, to) =>
      list.compare(
        old,
        old.length - to,
        old.length - from,
        list.length - to,
        list.length - from,
      ) === 0,
  );
  // A fact is untouched only if the dash after it, or the line end before it, is as well.
  const first = bounds.findLastIndex(
    (bound, index) => index < facts.length && bound - start + indent + 2 <= prefix,
  );
  const last = bounds.findLastIndex((bound) => bound <= bytes.length - suffix) + 1;
  return [Math.max(first, 0), Math.min(last, facts.length)];
}

/** How far, up to `most`, two buffers agree, found with few native comparisons. */
function sameLength(most: number, agree: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let step = COMPARED_BYTES * 16; step >= 1; step /= 16) {
    while (length + step <= most && agree(length, length + step)) length += step;
  }
  return length;
}

/** The items that `text` opens with, up to the first line that is outside the list. */
function itemSources(text: string, indent: number): string[] {
  const sources: string[] = [];
  const dash = new RegExp(` {${indent}}-(?=[ \\t\\r\\n]|$)`, "y");
  const shallowLine = new RegExp(`\\n(?= {0,${indent}}[^ \\r\\n#])`, "g");
  for (let at = 0; dash.test(text); dash.lastIndex = at) {
    shallowLine.lastIndex = at;
    const end = shallowLine.test(text) ? shallowLine.lastIndex : text.length;
    sources.push(text.slice(at, end));
    at = end;
  }
  return sources;
}
