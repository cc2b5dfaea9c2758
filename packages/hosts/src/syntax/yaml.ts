import { doubleQuoted, isObject } from "@mcp-cards/core";
import {
  type Document,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  type Pair,
  parseDocument,
} from "yaml";
import {
  addInBraces,
  insertAt,
  lastLineBreak,
  lineEnd,
  lineStart,
  removeInBraces,
  removeLines,
  type Span,
  splice,
} from "./splices.js";
import {
  type ConfigText,
  invalidConfig,
  nest,
  type Path,
  refuseTooManyElements,
  type Syntax,
} from "./syntax.js";

// Version 0.1.0 wrote this beside a map that it added, so it is not the person's comment.
const OUR_COMMENT = /#\s*added by mcp-cards\s*$/;

export const yaml: Syntax = { read, set, remove, hasComment };

export const startOf = (node: unknown): number => (isNode(node) && node.range?.[0]) || 0;
export const endOf = (node: unknown): number => (isNode(node) && node.range?.[1]) || 0;
export const columnOf = (text: string, offset: number): number => offset - lineStart(text, offset);

/** Syntax nodes only, so that no tag or alias is evaluated. `next` is the advice for a bad file. */
export function parseYaml(config: ConfigText, next?: string): Document {
  // The parser would take such a file for one line, and often for one comment.
  const loneReturn = config.text.search(/\r(?!\n)/);
  if (loneReturn >= 0) {
    throw invalidConfig(config, loneReturn, "a line ends in CR, not LF or CRLF", next);
  }
  refuseTooManyElements(config);
  const document = parseDocument(config.text, { prettyErrors: false, logLevel: "error" });
  const [error] = document.errors;
  if (!error) return document;
  const kind = error.code.toLowerCase().replaceAll("_", " ");
  throw invalidConfig(config, error.pos[0], `this is not valid YAML (${kind})`, next);
}

function read(config: ConfigText): unknown {
  const document = parseYaml(config);
  try {
    return document.toJS() ?? {};
  } catch {
    throw invalidConfig(config, undefined, "an alias has no anchor, or aliases repeat too much");
  }
}

/** Where a node's own text ends. A block's range runs on over the comments that follow it. */
function lastOffset(text: string, node: unknown): number {
  if (isPair(node)) return lastOffset(text, node.value ?? node.key);
  if (isCollection(node) && !node.flow) return lastOffset(text, node.items.at(-1));
  return text.slice(0, endOf(node)).trimEnd().length;
}

const spanOf = (text: string, pair: Pair): Span => ({
  start: startOf(pair.key),
  end: lastOffset(text, pair),
});

const printKey = (key: string): string =>
  /^(?!(?:true|false|null)$)[a-z][\w-]*$/i.test(key) ? key : doubleQuoted(key);
const printPair = (key: string, value: unknown): string => `${printKey(key)}: ${print(value)}`;

function print(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(print).join(", ")}]`;
  if (!isObject(value)) return typeof value === "string" ? doubleQuoted(value) : String(value);
  const pairs = Object.entries(value).map(([key, inner]) => printPair(key, inner));
  return `{${pairs.join(", ")}}`;
}

function blockLines(key: string, value: unknown): string[] {
  if (!isObject(value)) return [printPair(key, value)];
  const inner = Object.entries(value).flatMap(([name, field]) => blockLines(name, field));
  return [`${printKey(key)}:`, ...inner.map((line) => `  ${line}`)];
}

/** The pairs along `path`, as far as they exist. */
function pairsAlong(root: unknown, path: Path): Pair[] {
  const pairs: Pair[] = [];
  for (const step of path) {
    const parent = pairs.length > 0 ? pairs.at(-1)?.value : root;
    const pair =
      isMap(parent) && parent.items.find(({ key }) => isScalar(key) && key.value === step);
    if (!pair) break;
    pairs.push(pair);
  }
  return pairs;
}

function set(config: ConfigText, path: Path, value: unknown): string {
  const { text } = config;
  const eol = lastLineBreak(text);
  const root = parseYaml(config).contents;
  const found = pairsAlong(root, path);
  const pair = found.at(-1);
  const target = pair ? pair.value : root;
  const [missing, ...below] = path.slice(found.length);
  const replace = (old: Pair): string => {
    const key = path[found.length - 1] ?? "";
    return splice(text, spanOf(text, old), printPair(key, nest(path.slice(found.length), value)));
  };
  if (missing === undefined) return pair ? replace(pair) : text;

  const added = nest(below, value);
  if (isMap(target) && target.flow) {
    const members = target.items.map((item) => spanOf(text, item));
    return addInBraces(text, startOf(target), members, printPair(missing, added));
  }
  const lines = blockLines(missing, added);
  const indented = (column: number): string =>
    lines.map((line) => " ".repeat(column) + line).join(eol);
  const column = isMap(target) ? columnOf(text, startOf(target)) : undefined;
  if (!pair) {
    if (text === "") return indented(0) + eol;
    const block = indented(column ?? 0);
    return text.endsWith("\n") ? text + block + eol : text + eol + block;
  }
  if (column === undefined && startOf(target) < endOf(target)) return replace(pair);
  // First in its map: where the last item ends depends on comments and block scalars.
  const block = indented(column ?? columnOf(text, startOf(pair.key)) + 2);
  return insertAt(text, lineEnd(text, endOf(pair.key)), eol + block);
}

function remove(config: ConfigText, path: Path): string {
  const { text } = config;
  const root = parseYaml(config).contents;
  const found = pairsAlong(root, path);
  const [pair, holder] = [found[path.length - 1], found[path.length - 2]];
  const parent = holder ? holder.value : root;
  if (!pair || !isMap(parent)) return text;
  if (parent.flow) {
    const members = parent.items.map((item) => spanOf(text, item));
    return removeInBraces(text, members, parent.items.indexOf(pair));
  }
  return removeLines(text, spanOf(text, pair));
}

function hasComment(config: ConfigText, path: Path): boolean {
  const { text } = config;
  const pair = pairsAlong(parseYaml(config).contents, path).at(-1);
  if (!pair) return false;
  const { start, end } = spanOf(text, pair);
  return text.slice(start, lineEnd(text, end)).replace(OUR_COMMENT, "").includes("#");
}
