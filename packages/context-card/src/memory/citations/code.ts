// Source text as a list of tokens, without what a formatter may change. Fingerprints are stored in
// users' files, so the tokens and the hashes must never change.
import type { Lines } from "./citation.js";

const TOKEN = /[\p{L}\p{N}\p{M}_$]+|\r\n?|\n|\S/gu;
const LONE_PARAMETER = /\(([\w$]{1,100})\)(?= ?=>)/g;
const INDENTED_LANGUAGE = /\.(?:pyi?|ya?ml)$/i;
const OPENERS = new Set("([{");
const CLOSERS = new Set(")]}");
const MULTIPLIERS = [0x01000193, 0x5bd1e995];

type Span = readonly [from: number, to: number];

export class TokenizedFile {
  /** By token: its line, and whether a cited piece may begin there or end before it. */
  readonly #lines: number[] = [];
  readonly #isEdge: boolean[] = [];
  /** For each multiplier, the hash of the tokens before each token. Any span's follows from two. */
  readonly #prefixes = MULTIPLIERS.map((): number[] => [0]);
  readonly lineCount: number;

  constructor(
    readonly source: string,
    path: string,
  ) {
    const text = source.replace(LONE_PARAMETER, " $1 ");
    const countsIndents = INDENTED_LANGUAGE.test(path);
    let [line, lineStart, indent, previous, isEdge] = [1, 0, 0, "", true];
    let startsLine = true;
    for (const { 0: token, index } of text.matchAll(TOKEN)) {
      if (token[0] === "\n" || token[0] === "\r") {
        [line, lineStart, startsLine, isEdge] = [line + 1, index + token.length, true, true];
        continue;
      }
      if (startsLine && countsIndents) {
        const isWrapped = OPENERS.has(previous) || previous === "," || CLOSERS.has(token);
        const step = Math.sign(index - lineStart - indent);
        // An indent token sits between lines, so it counts only when both are cited.
        if (step !== 0 && !isWrapped && previous) this.#add(` ${step}`, line - 0.5, true);
        indent = index - lineStart;
      }
      const separates = token === "," || token === ";";
      if (!separates) this.#add(token === "'" ? '"' : token, line, isEdge || CLOSERS.has(token));
      [previous, startsLine, isEdge] = [token, false, separates || OPENERS.has(token)];
    }
    this.#isEdge.push(true);
    this.lineCount = lineStart === text.length ? line - 1 : line;
  }

  /** Its length in tokens, their hash, and how often they occur if that is more than once. */
  fingerprint(lines?: Lines): string | undefined {
    const from = lines ? this.#lines.findIndex((line) => line >= lines[0]) : 0;
    const to = lines
      ? this.#lines.findLastIndex((line) => line <= lines[1]) + 1
      : this.#lines.length;
    if (lines && (from < 0 || to <= from)) return undefined;
    const hashes = this.#hashers(to - from).map((hashAt) => hashAt(from));
    const print = `${to - from}.${hashes.map((hash) => hash.toString(16).padStart(8, "0")).join("")}`;
    const copies = lines ? this.#spans(print).length : 1;
    return copies > 1 ? `${print}.${copies}` : print;
  }

  /** Where the code that was at `cited` is now. */
  find(fingerprint: string, cited: Lines): Lines | undefined {
    const found = this.#spans(fingerprint).map(
      ([from, to]): Lines => [this.#lines[from] as number, this.#lines[to - 1] as number],
    );
    if (found.some(([first, last]) => first >= cited[0] && last <= cited[1])) return cited;
    // With fewer copies than before, the cited one may be the one that changed.
    if (found.length < Number(fingerprint.split(".")[2] ?? 1)) return undefined;
    const distance = ([first]: Lines): number => Math.abs(first - cited[0]);
    return found.sort((one, other) => distance(one) - distance(other))[0];
  }

  #spans(fingerprint: string): Span[] {
    const [count = "", hex = ""] = fingerprint.split(".");
    const length = Number(count);
    if (length === 0 || length > this.#lines.length) return [];
    const wanted = [hex.slice(0, 8), hex.slice(8)].map((half) => Number.parseInt(half, 16));
    const hashers = this.#hashers(length);
    const spans: Span[] = [];
    for (let from = 0; from + length <= this.#lines.length; from++) {
      if (!this.#isEdge[from] || !this.#isEdge[from + length]) continue;
      if (hashers.every((hashAt, at) => hashAt(from) === wanted[at]))
        spans.push([from, from + length]);
    }
    return spans;
  }

  /** Each gives the hash of the `length` tokens from a position. */
  #hashers(length: number): ((from: number) => number)[] {
    return this.#prefixes.map((prefixes, at) => {
      let power = 1;
      for (let step = 0; step < length; step++) power = Math.imul(power, MULTIPLIERS[at] as number);
      return (from) =>
        ((prefixes[from + length] as number) - Math.imul(prefixes[from] as number, power)) >>> 0;
    });
  }

  #add(token: string, line: number, isEdge: boolean): void {
    let hash = 0x811c9dc5;
    for (let at = 0; at < token.length; at++)
      hash = Math.imul(hash ^ token.charCodeAt(at), 0x01000193);
    hash ^= hash >>> 15;
    const count = this.#lines.length;
    for (let at = 0; at < MULTIPLIERS.length; at++) {
      const prefixes = this.#prefixes[at] as number[];
      prefixes.push((Math.imul(prefixes[count] as number, MULTIPLIERS[at] as number) + hash) | 0);
    }
    this.#lines.push(line);
    this.#isEdge.push(isEdge);
  }
}
