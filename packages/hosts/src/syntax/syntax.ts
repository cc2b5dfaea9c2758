import { occursOver, UserError } from "@mcp-cards/core";
import type { ConfigText } from "../entry.js";

export type Path = readonly string[];
export type Fields = Record<string, unknown>;

export interface Span {
  start: number;
  end: number;
}

/**
 * Edits to one file syntax, made by splicing text so that all other bytes stay. `remove` undoes
 * `set` exactly. Of the path given to `set`, at most the last two steps are missing.
 */
export interface Syntax {
  maxBytes?: number;
  read(config: ConfigText): unknown;
  set(config: ConfigText, path: Path, value: unknown): string;
  remove(config: ConfigText, path: Path): string;
}

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const nest = (path: Path, value: unknown): unknown =>
  path.reduceRight((inner, key) => ({ [key]: inner }), value);

export const splice = (text: string, { start, end }: Span, insert = ""): string =>
  text.slice(0, start) + insert + text.slice(end);

export const insertAt = (text: string, offset: number, insert: string): string =>
  splice(text, { start: offset, end: offset }, insert);

export const lineStart = (text: string, offset: number): number =>
  text.slice(0, offset).lastIndexOf("\n") + 1;

export const lineEnd = (text: string, offset: number): number =>
  offset + text.slice(offset).search(/\r?\n|$/);

/** The last line's, so that in a file with both kinds an appended line can be taken off again. */
export const lastLineBreak = (text: string): string =>
  text[text.lastIndexOf("\n") - 1] === "\r" ? "\r\n" : "\n";

/** Removes whole lines, with up to `breaks` line breaks before them, or else after them. */
export function removeLines(text: string, { start, end }: Span, breaks = 1): string {
  const [head, tail] = [text.slice(0, lineStart(text, start)), text.slice(lineEnd(text, end))];
  const run = `(?:\\r?\\n){1,${breaks}}`;
  if (head === "") return tail.replace(new RegExp(`^${run}`), "");
  return head.replace(new RegExp(`${run}$`), "") + tail;
}

/** Adds to a map in braces, as TOML and YAML write one. */
export function addInBraces(text: string, open: number, members: Span[], member: string): string {
  const last = members.at(-1);
  return last ? insertAt(text, last.end, `, ${member}`) : insertAt(text, open + 1, member);
}

export function removeInBraces(text: string, members: Span[], index: number): string {
  const [previous, member, next] = [members[index - 1], members[index], members[index + 1]];
  if (!member) return text;
  if (previous) return splice(text, { start: previous.end, end: member.end });
  return splice(text, { start: member.start, end: next?.start ?? member.end });
}

/** A string that both TOML and YAML read back the same. */
export const quoted = (value: string): string =>
  JSON.stringify(value).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** `cause` never holds a parser's own message, which may quote a secret from the file. */
export function invalidConfig(
  { path, text }: ConfigText,
  offset: number | undefined,
  cause: string,
  next = "Correct the file, and try again.",
): UserError {
  const line = offset === undefined ? "" : `, line ${text.slice(0, offset).split("\n").length}`;
  return new UserError({
    code: "invalid_config",
    message: `${path}${line}: ${cause}.`,
    next: `Nothing was changed. ${next}`,
  });
}

// The TOML and YAML parsers need up to a kilobyte of memory for each.
const MAX_ELEMENTS = 100_000;

export function refuseTooManyElements(config: ConfigText): void {
  if (!occursOver(config.text, /[\n,[{]/, MAX_ELEMENTS)) return;
  const cause = `it is over the limit of ${MAX_ELEMENTS} lines, commas and brackets`;
  throw invalidConfig(config, undefined, cause, "Add the entry by hand.");
}
