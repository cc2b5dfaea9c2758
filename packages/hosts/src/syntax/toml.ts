import { doubleQuoted, isObject } from "@mcp-cards/core";
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import {
  addInBraces,
  insertAt,
  lastLineBreak,
  lineEnd,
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

export const toml: Syntax = {
  read: (config) => getStaticTOMLValue(parsed(config)),
  set,
  remove,
  hasComment,
};

/** A table or a key, with its path from the top. */
interface Item {
  path: Path;
  node: AST.TOMLTable | AST.TOMLKeyValue;
}

const spanOf = ({ range: [start, end] }: AST.TOMLNode): Span => ({ start, end });
const startsWith = (path: Path, prefix: Path): boolean =>
  prefix.every((key, index) => path[index] === key);
const printKey = (path: Path): string =>
  path.map((key) => (/^[\w-]+$/.test(key) ? key : doubleQuoted(key))).join(".");
const printPair = (path: Path, value: unknown): string => `${printKey(path)} = ${print(value)}`;
const printPairs = (fields: object): string[] =>
  Object.entries(fields).map(([key, value]) => printPair([key], value));

function print(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(print).join(", ")}]`;
  if (isObject(value)) return `{ ${printPairs(value).join(", ")} }`;
  return typeof value === "string" ? doubleQuoted(value) : String(value);
}

function parsed(config: ConfigText): AST.TOMLProgram {
  refuseTooManyElements(config);
  try {
    return parseTOML(config.text, { tomlVersion: "1.1" });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    // The parser notices an unfinished line only at the next word, which may be lines below.
    const head = config.text.slice(0, error.index).trimEnd();
    const isUnfinished = head.endsWith("=") || /^Unterminated|same line/.test(error.message);
    throw invalidConfig(config, isUnfinished ? head.length : error.index, "this is not valid TOML");
  }
}

function itemsIn(nodes: Item["node"][], above: Path = []): Item[] {
  return nodes.flatMap((node) => {
    if (node.type === "TOMLTable") {
      const path = node.resolvedKey.map(String);
      return [{ path, node }, ...itemsIn(node.body, path)];
    }
    const path = [...above, ...getStaticTOMLValue(node.key)];
    const inner = node.value.type === "TOMLInlineTable" ? node.value.body : [];
    return [{ path, node }, ...itemsIn(inner, path)];
  });
}

function set(config: ConfigText, path: Path, value: unknown): string {
  const { text } = config;
  const eol = lastLineBreak(text);
  const items = itemsIn(parsed(config).body[0].body);
  const [nearest] = items
    .filter((item) => startsWith(path, item.path))
    .sort((one, other) => other.path.length - one.path.length);
  const rest = path.slice(nearest?.path.length ?? 0);

  if (nearest?.node.type === "TOMLKeyValue") {
    const old = nearest.node.value;
    if (rest.length === 0 || old.type !== "TOMLInlineTable") {
      return splice(text, spanOf(old), print(nest(rest, value)));
    }
    return addInBraces(text, old.range[0], old.body.map(spanOf), printPair(rest, value));
  }
  if (path.length === 2 && isObject(value)) {
    const table = [`[${printKey(path)}]`, ...printPairs(value)].join(eol);
    if (text === "") return table + eol;
    return text.endsWith("\n") ? text + eol + table + eol : text + eol + eol + table;
  }
  const pair = printPair(rest, value);
  if (!nearest) return pair + eol + text;
  return insertAt(text, lineEnd(text, nearest.node.range[1]), eol + pair);
}

function hasComment(config: ConfigText, path: Path): boolean {
  const { text } = config;
  const item = itemsIn(parsed(config).body[0].body).find((one) => startsWith(one.path, path));
  const [start, end] = item?.node.range ?? [0, 0];
  return text.slice(start, lineEnd(text, end)).includes("#");
}

function remove(config: ConfigText, path: Path): string {
  const { text } = config;
  // A server may be spread over several tables, such as one for its env.
  const node = itemsIn(parsed(config).body[0].body).find((item) =>
    startsWith(item.path, path),
  )?.node;
  if (!node) return text;
  const after =
    node.type === "TOMLKeyValue" && node.parent.type === "TOMLInlineTable"
      ? removeInBraces(text, node.parent.body.map(spanOf), node.parent.body.indexOf(node))
      : removeLines(text, spanOf(node), node.type === "TOMLTable" ? 2 : 1);
  return remove({ ...config, text: after }, path);
}
