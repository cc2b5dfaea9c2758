// A .fafm file as a value: read it from bytes, and derive the file that a change makes of it.

import { doubleQuoted, UserError } from "@mcp-cards/core";
import { formatBytes } from "@mcp-cards/core/files";
import { isMap, isSeq } from "yaml";
import { damagedFile, refuseConflictMarkers } from "../../project/parse-errors.js";
import { orUndefined } from "../../project/problems.js";
import { parseYamlDocument } from "../../project/yaml.js";
import type { Fact } from "../store.js";
import { factsOfBoth, sidesOf } from "./conflict.js";
import { blockItems, type Change, editDocument, editList } from "./edits.js";
import { isSameFact } from "./fact.js";
import { parseFull } from "./full-parse.js";
import { LAST_ETCHED, parseIncrementally, type SplitFile } from "./incremental-parse.js";
import { insertionPointFor, spacerLines, spacersIn } from "./insertion-point.js";
import {
  applySplices,
  insertLines,
  lineStart,
  pairOf,
  type Source,
  setFields,
  startOf,
} from "./splices.js";

// The YAML library needs about 100 times a file's size in memory.
const MAX_WHOLE_PARSE_BYTES = 8 * 2 ** 20;

export type FafmFile = (SplitFile | Pick<SplitFile, "bytes" | "header" | "facts">) & {
  /** It holds conflict markers, and `facts` are those of both sides. */
  isConflicted?: boolean;
};

export const isSplit = (file: FafmFile | undefined): file is SplitFile =>
  file !== undefined && "bounds" in file;

/** `previous` is an earlier state of the same file, whose unchanged facts are reused. */
export function readFafm(bytes: Buffer, name: string, previous?: FafmFile): FafmFile {
  if (previous?.bytes.equals(bytes)) return previous;
  const split = parseIncrementally(bytes, isSplit(previous) ? previous : undefined);
  if (split) return split;
  const text = bytes.toString();
  if (bytes.length > MAX_WHOLE_PARSE_BYTES) {
    refuseConflictMarkers(text, name);
    const limit = formatBytes(MAX_WHOLE_PARSE_BYTES);
    throw damagedFile(
      name,
      `a file over ${limit} must be valid YAML with its facts in a plain block list, without aliases`,
    );
  }
  const { header, facts } = parseFull(text, name);
  return { bytes, header, facts };
}

/** The same, but a file that git left in conflict is read too. */
export function readWithConflicts(bytes: Buffer, name: string, previous?: FafmFile): FafmFile {
  try {
    return readFafm(bytes, name, previous);
  } catch (error) {
    const sides = error instanceof UserError ? sidesOf(bytes) : undefined;
    const ours = sides && orUndefined(() => readFafm(sides[0], name));
    const theirs = sides && ours && orUndefined(() => readFafm(sides[1], name, ours));
    // Only the first error has the file's own line numbers.
    if (!ours || !theirs) throw error;
    const facts = factsOfBoth(ours.facts, theirs.facts);
    return { bytes, header: ours.header, facts, isConflicted: true };
  }
}

/** The file with spacer lines added, unless it has them or its facts are not a block list. */
export function withSpacers(file: FafmFile, name: string): FafmFile {
  if (!isSplit(file) || !spacersIn(file).next().done) return file;
  const bytes = withLines(file.bytes, file.bounds.at(-1) as number, spacerLines(file.indent));
  return readEdited(bytes, name, file, file.facts);
}

function withLines(bytes: Buffer, at: number, lines: readonly string[]): Buffer {
  const lineEnd = lineEndIn(bytes);
  const text = `${bytes[at - 1] === 0x0a ? "" : lineEnd}${lines.join(lineEnd)}${lineEnd}`;
  return Buffer.concat([bytes.subarray(0, at), Buffer.from(text), bytes.subarray(at)]);
}

/** The file with more facts, at this writer's insertion point. See insertion-point.ts. */
export function withAdded(
  file: FafmFile,
  name: string,
  facts: readonly Fact[],
  writer: string,
): FafmFile {
  const at = isSplit(file) ? insertionPointFor(file, writer) : undefined;
  if (!isSplit(file) || !at) return applyChange(file, name, { kind: "append", facts });
  const index = file.bounds.findIndex((bound) => bound >= at);
  const expected = file.facts.slice(0, index).concat(facts, file.facts.slice(index));
  return readEdited(
    withLines(file.bytes, at, blockItems(facts, file.indent)),
    name,
    file,
    expected,
  );
}

/** The file with a header, if it holds nothing yet but comments. */
export function withHeader(file: FafmFile, name: string, namepoint: string, now: Date): FafmFile {
  if (file.facts.length > 0) return file;
  const source = sourceOf(file.bytes);
  if (isMap(parseYamlDocument(source.text, name).contents)) return file;
  const header = insertLines(source, source.text.length, [
    'version: "1.1"',
    'profile: "knowledge"',
    `namepoint: ${doubleQuoted(namepoint)}`,
    `created: "${timestamp(now)}"`,
    `last_etched: "${timestamp(now)}"`,
    'retention: "forever"',
    "",
    "memory:",
    "  facts: []",
  ]);
  return readEdited(Buffer.from(applySplices(source.text, [header])), name, file, []);
}

/**
 * The file after `change`, with `last_etched` set if `now` is given. The result is read back first,
 * so a wrong edit never reaches the disk.
 */
export function applyChange(file: FafmFile, name: string, change: Change, now?: Date): FafmFile {
  const keepsList = change.kind !== "remove" || file.facts.length > 1;
  const edited =
    isSplit(file) && keepsList
      ? editOneItem(file, name, change)
      : editWhole(file.bytes, name, change);
  const expected =
    change.kind === "append"
      ? file.facts.concat(change.facts)
      : file.facts.toSpliced(change.index, 1, ...(change.kind === "replace" ? [change.fact] : []));
  try {
    return readEdited(now ? withTimestamp(edited, name, now) : edited, name, file, expected);
  } catch (error) {
    throw error instanceof UserError ? cannotEdit(name) : error;
  }
}

function readEdited(
  bytes: Buffer,
  name: string,
  before: FafmFile,
  expected: readonly Fact[],
): FafmFile {
  const file = readFafm(bytes, name, before);
  const { facts } = file;
  if (
    facts.length === expected.length &&
    expected.every((fact, index) => fact === facts[index] || isSameFact(fact, facts[index] as Fact))
  )
    return file;
  throw cannotEdit(name);
}

function cannotEdit(name: string): UserError {
  return new UserError({
    code: "cannot_edit",
    message: `This change cannot be made in ${name} without harming the rest, as when facts share YAML anchors.`,
    next: "Make it by hand. The file was not changed.",
  });
}

function lineEndIn(bytes: Buffer): string {
  return bytes[bytes.indexOf("\n") - 1] === 0x0d ? "\r\n" : "\n";
}

const sourceOf = (bytes: Buffer): Source => ({ text: bytes.toString(), lineEnd: lineEndIn(bytes) });

/** Parses and edits only the bytes of the fact concerned, which are a list of one. */
function editOneItem({ bytes, bounds, facts }: SplitFile, name: string, change: Change): Buffer {
  const index = change.kind === "append" ? facts.length - 1 : change.index;
  const [from, to] = [bounds[index], bounds[index + 1]];
  const source = { text: bytes.toString("utf8", from, to), lineEnd: lineEndIn(bytes) };
  const list = parseYamlDocument(source.text, name).contents;
  const splices = isSeq(list)
    ? editList(source, list, change.kind === "append" ? change : { ...change, index: 0 })
    : [];
  const item = Buffer.from(applySplices(source.text, splices));
  return Buffer.concat([bytes.subarray(0, from), item, bytes.subarray(to)]);
}

function editWhole(bytes: Buffer, name: string, change: Change): Buffer {
  const source = sourceOf(bytes);
  return Buffer.from(
    applySplices(source.text, editDocument(source, parseYamlDocument(source.text, name), change)),
  );
}

const timestamp = (now: Date): string => now.toISOString().replace(/\.\d+Z$/, "Z");

/** Sets `last_etched`, in the quotes that it has. */
function withTimestamp(bytes: Buffer, name: string, now: Date): Buffer {
  const line = bytes.indexOf("\nlast_etched:") + 1;
  const usual = LAST_ETCHED.exec(bytes.toString("latin1", line, line + 100));
  if (usual) {
    const from = line + usual.index;
    const written = Buffer.from(`${usual[1]}${timestamp(now)}${usual[1]}`);
    if (written.length === usual[0].length) return bytes.fill(written, from, from + written.length);
    return Buffer.concat([
      bytes.subarray(0, from),
      written,
      bytes.subarray(from + usual[0].length),
    ]);
  }
  const source = sourceOf(bytes);
  if (bytes.length > MAX_WHOLE_PARSE_BYTES) return bytes;
  const root = parseYamlDocument(source.text, name).contents;
  if (!isMap(root)) return bytes;
  const written = `"${timestamp(now)}"`;
  const memoryKey = startOf(pairOf(root, "memory"));
  const memoryLine = lineStart(source.text, memoryKey);
  const splices =
    pairOf(root, "last_etched") || root.flow || memoryLine !== memoryKey
      ? setFields(source, root, [["last_etched", written]])
      : [insertLines(source, memoryLine, [`last_etched: ${written}`])];
  return Buffer.from(applySplices(source.text, splices));
}
