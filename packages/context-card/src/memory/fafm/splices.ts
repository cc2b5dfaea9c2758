// Edits to YAML text that leave every other byte alone. Positions come from the parsed nodes.
import {
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  type Pair,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";

export interface Splice {
  from: number;
  to: number;
  text: string;
}

export interface Source {
  text: string;
  lineEnd: string;
}

/** A key with its value, written on one line. */
export type Field = readonly [key: string, written: string];

export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = "";
  let at = 0;
  for (const splice of splices.toSorted((one, other) => one.from - other.from)) {
    result += text.slice(at, splice.from) + splice.text;
    at = splice.to;
  }
  return result + text.slice(at);
}

const insertAt = (at: number, text: string): Splice => ({ from: at, to: at, text });

export function startOf(node: unknown): number {
  if (isPair(node)) return startOf(node.key);
  return (isNode(node) && node.range?.[0]) || 0;
}

/** Just past a node's last character. A block collection's own range runs on over comments. */
export function endOf(node: unknown): number {
  if (isPair(node)) return endOf(node.value ?? node.key);
  if (isCollection(node) && !node.flow) return endOf(node.items.at(-1));
  return (isNode(node) && node.range?.[1]) || 0;
}

export const lineStart = (text: string, at: number): number =>
  at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1;

export function columnOf(text: string, at: number): number {
  const start = lineStart(text, at);
  return at - start - (start === 0 && text.startsWith("\ufeff") ? 1 : 0);
}

/** The start of the line after the one where `node` ends. */
export function lineAfter(text: string, node: unknown): number {
  return text.indexOf("\n", Math.max(endOf(node) - 1, 0)) + 1 || text.length;
}

/** Whole lines at a line's start, or at the end of a text whose last line may be unfinished. */
export function insertLines(
  { text, lineEnd }: Source,
  at: number,
  lines: readonly string[],
): Splice {
  const unfinished = at > 0 && text[at - 1] !== "\n" && text !== "\ufeff";
  return insertAt(at, (unfinished ? lineEnd : "") + lines.map((line) => line + lineEnd).join(""));
}

export const pairOf = (map: YAMLMap, key: string): Pair | undefined =>
  map.items.find((pair) => isScalar(pair.key) && pair.key.value === key);

// Quoted keys keep a file that was written as JSON valid JSON.
const flowPair = ([key, written]: Field): string => `"${key}": ${written}`;
export const flowMap = (fields: readonly Field[]): string => `{${fields.map(flowPair).join(", ")}}`;

/** Adds written items to the end of a `[…]` or `{…}`. */
export function appendToFlow(collection: YAMLMap | YAMLSeq, items: readonly string[]): Splice {
  const last = collection.items.at(-1);
  return last
    ? insertAt(endOf(last), `, ${items.join(", ")}`)
    : insertAt(startOf(collection) + 1, items.join(", "));
}

/** Gives each key its value, in place if the map has it and else at the map's end. */
export function setFields(source: Source, map: YAMLMap, fields: readonly Field[]): Splice[] {
  const missing = fields.filter(([key]) => !pairOf(map, key));
  const splices = fields.flatMap(([key, written]) => {
    const pair = pairOf(map, key);
    return pair ? [replaceValue(source, pair, written)] : [];
  });
  if (missing.length === 0) return splices;
  if (map.flow) return [...splices, appendToFlow(map, missing.map(flowPair))];
  const indent = " ".repeat(columnOf(source.text, startOf(map.items[0])));
  const lines = missing.map(([key, written]) => `${indent}${key}: ${written}`);
  return [...splices, insertLines(source, lineAfter(source.text, map), lines)];
}

export function replaceValue(source: Source, pair: Pair, written: string): Splice {
  const { text } = source;
  const { value } = pair;
  const afterColon = text.indexOf(":", endOf(pair.key)) + 1;
  if (startOf(value) === endOf(value)) return insertAt(afterColon, ` ${written}`);
  if (!isCollection(value) || value.flow) return replaceNode(source, value, written);
  // A block list cannot share its key's line, so its replacement moves up, before any comment.
  const keyLineEnd = afterColon + text.slice(afterColon).search(/\r?\n/);
  const restOfKeyLine = text.slice(afterColon, keyLineEnd).replace(/^\s*[&!]\S*/, "");
  const to = lineAfter(text, value);
  return { from: afterColon, to, text: ` ${written}${restOfKeyLine}${endsLine(source, to)}` };
}

/** Replaces a scalar, an alias or a flow collection. */
export function replaceNode(source: Source, node: unknown, written: string): Splice {
  const [from, to] = [startOf(node), endOf(node)];
  const isBlock = isScalar(node) && node.type?.startsWith("BLOCK");
  if (!isBlock) return { from, to, text: written };
  const comment = /^\S+([ \t]+#[^\r\n]*)/.exec(source.text.slice(from, to))?.[1] ?? "";
  return { from, to, text: written + comment + endsLine(source, to) };
}

const endsLine = ({ text, lineEnd }: Source, at: number): string =>
  text[at - 1] === "\n" ? lineEnd : "";

export const isBlockMap = (node: unknown): node is YAMLMap => isMap(node) && !node.flow;
