import { lineAt, occursOver } from "@mcp-cards/core";
import {
  Composer,
  CST,
  type Document,
  isAlias,
  isCollection,
  isNode,
  isScalar,
  Lexer,
  Parser,
  visit,
} from "yaml";
import { damagedFile, refuseConflictMarkers, syntaxError } from "./parse-errors.js";
import { isProse, restoreProse } from "./yaml-prose.js";

const MAX_ALIASES = 100;
// The library searches all anchors for each alias, and for each key that is a list or a map.
const MAX_REFERENCES = 2000;
// The library recurses, and Node can abort when it compiles a pattern on a nearly full stack.
const MAX_DEPTH = 100;
// The library needs up to a kilobyte of memory for each.
const MAX_ELEMENTS = 100_000;

// A line of a real file has up to four: a dash, a key, a colon and a value.
const MAX_TOKENS = 4 * MAX_ELEMENTS;
const RARE_ESCAPE = /\\(?![nt"\\]|u[\dA-Fa-f]{4})/;
const NOT_COUNTED = new Set(["space", "newline", "scalar", "flow-error-end", "doc-mode"]);

/** Counts tokens with the lexer alone, which is many times quicker than parsing. */
function refuseManyTokens(text: string, name: string): void {
  if (text.length <= MAX_TOKENS) return;
  // Each invalid escape makes the parser create an error, even within one value.
  let count = occursOver(text, RARE_ESCAPE, MAX_TOKENS) ? MAX_TOKENS : 0;
  for (const lexeme of new Lexer().lex(text)) {
    if (!NOT_COUNTED.has(CST.tokenType(lexeme) ?? "") && ++count > MAX_TOKENS)
      throw damagedFile(name, `it is over the limit of ${MAX_TOKENS} values and signs`);
  }
}

/** The library's first stage, stopped as soon as the text nests too deeply or is surely no YAML. */
function* tokensOf(text: string, name: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === "error") return yield* parser.end();
    }
    if (parser.stack.length > MAX_DEPTH) {
      const line = lineAt(text, parser.offset);
      throw damagedFile(name, `it nests too deeply, over ${MAX_DEPTH} levels`, line);
    }
  }
  yield* parser.end();
}

/** The library makes an Error for every fault, and most of that cost is the stack trace. */
function withoutStackTraces<T>(work: () => T): T {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** Parses one document whose every scalar is a string or null: `007`, `no` and `1.10` stay as typed. */
export function parseYamlDocument(text: string, name: string): Document.Parsed {
  refuseConflictMarkers(text, name);
  if (occursOver(text, /[\n,[{]/, MAX_ELEMENTS)) {
    throw damagedFile(name, `it is over the limit of ${MAX_ELEMENTS} lines, commas and brackets`);
  }
  refuseManyTokens(text, name);
  const composer = new Composer({
    schema: "failsafe",
    customTags: ["null"],
    merge: true,
    logLevel: "error",
    // The library's own check compares every key with every other.
    uniqueKeys: false,
  });
  const [document, second] = withoutStackTraces(() => {
    const [first, next] = composer.compose(tokensOf(text, name), true, text.length);
    return [first, next];
  });
  const error = document?.errors[0];
  if (!document || error) {
    const reason = error?.message.split(/[:"]/)[0]?.trim();
    throw syntaxError(name, text, "YAML", { offset: error?.pos[0], reason });
  }
  if (second)
    throw syntaxError(name, text, "YAML", {
      offset: second.range[0],
      reason: "a second document starts",
    });
  let references = 0;
  visit(document, (key, node) => {
    const isReference =
      isAlias(node) || (isNode(node) && node.anchor) || (key === "key" && isCollection(node));
    if (isReference && ++references > MAX_REFERENCES)
      throw damagedFile(name, `it is over the limit of ${MAX_REFERENCES} anchors and aliases`);
  });
  visit(document, {
    Scalar(key, scalar, ancestors) {
      if (key !== "key" && isProse(ancestors)) restoreProse(scalar, text);
    },
    Map(_key, map) {
      const seen = new Set<unknown>();
      for (const { key } of map.items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value))
          throw damagedFile(name, "a key is repeated", lineAt(text, key.range?.[0] ?? 0));
        seen.add(key.value);
      }
    },
  });
  return document;
}

export function plainValueOf(
  document: Document.Parsed,
  name: string,
  maxAliasCount = MAX_ALIASES,
): unknown {
  try {
    return document.toJS({ maxAliasCount });
  } catch {
    throw damagedFile(name, `an alias is undefined, or aliases expand over ${MAX_ALIASES} times`);
  }
}

export function parseYaml(text: string, name: string): unknown {
  // The library does not take a lone carriage return for a line end.
  return plainValueOf(parseYamlDocument(text.replace(/\r\n?/g, "\n"), name), name);
}
