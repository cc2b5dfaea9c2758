// Where a new fact goes in a file that git will merge. git sees a conflict when two branches add
// lines at one place, so each branch has a place of its own, among as many as the file can offer.
import { shortHash } from "../../text/short-hash.js";
import type { Fact } from "../store.js";
import type { SplitFile } from "./incremental-parse.js";

const SPACERS = 64;

/** Comment lines that give a small file enough places. git needs them all to differ. */
export const spacerLines = (indent: number): string[] =>
  [
    "# New facts go between the lines below, so that git can merge branches. Leave them in.",
    ...Array.from({ length: SPACERS }, (_, at) => `# -- ${at + 1}`),
  ].map((line) => " ".repeat(indent) + line);

/** Matches a spacer with the line end before it. A deeper one could be part of a fact's text. */
export const spacerPattern = (indent: number): RegExp =>
  new RegExp(`\\n {0,${indent}}# -- (\\d{1,3})(?=\\r?\\n)`, "g");

/** Each spacer's number, and where its line starts. */
export function* spacersIn({
  bytes,
  indent,
}: SplitFile): Generator<{ number: string; at: number }> {
  const spacer = spacerPattern(indent);
  // Making a string of a large file would cost more than the rest of a write.
  for (let mark = bytes.indexOf("# -- "); mark >= 0; mark = bytes.indexOf("# -- ", mark + 1)) {
    const from = Math.max(mark - indent - 1, 0);
    const around = bytes.toString("latin1", from, mark + "# -- 999\r\n".length);
    for (const { 1: number = "", index } of around.matchAll(spacer))
      yield { number, at: from + index + 1 };
  }
}

/**
 * The offset at which `writer` adds facts, or undefined for the list's end. It is before the fact or
 * spacer that scores highest for this writer, so it stays the same while other facts come and go.
 */
export function insertionPointFor(file: SplitFile, writer: string): number | undefined {
  const { bytes, bounds, facts, indent } = file;
  const seed = Number.parseInt(shortHash(writer), 36);
  let best: { score: number; at?: number } = { score: scoreOf("", seed) };
  const consider = (key: string, at: number): void => {
    const score = scoreOf(key, seed);
    if (score > best.score) best = { score, at };
  };
  for (let index = 0; index < facts.length; index++)
    consider((facts[index] as Fact).id, bounds[index] as number);
  const [start = 0, end = 0] = [bounds[0], bounds.at(-1)];
  for (const { number, at } of spacersIn(file))
    if (at >= start && at < end) consider(`# ${number}`, at);
  return best.at && aboveComments(bytes, best.at, indent);
}

function scoreOf(key: string, seed: number): number {
  let hash = seed;
  for (let at = 0; at < key.length; at++) {
    hash = Math.imul(hash ^ key.charCodeAt(at), 0x85ebca6b);
    hash ^= hash >>> 15;
  }
  return Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35) >>> 0;
}

/** A comment right above a fact is about that fact, and stays with it. */
function aboveComments(bytes: Buffer, from: number, indent: number): number {
  const comment = new RegExp(`^ {0,${indent}}#(?! -- \\d)`);
  let at = from;
  for (;;) {
    const above = bytes.lastIndexOf("\n", at - 2) + 1;
    if (above === 0 || !comment.test(bytes.toString("latin1", above, at))) return at;
    at = above;
  }
}
