import { lineAt, occursOver } from "@mcp-cards/core";
import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isCollection,
  isNode,
  isScalar,
  Lexer,
  Parser,
  visit,
} from "yaml";
import { damagedFile, refuseConflictMarkers, unparsable } from "./damage.js";
import { isProse, restoreProse } from "./prose.js";

const MAX_ALIASES = 100;
// The library searches all anchors for each alias, and for each key that is a list or a map.
const MAX_REFERENCES = 2000;
// The library recurses, and Node can abort when it compiles a pattern on a nearly full stack.
const MAX_DEPTH = 100;
// The library needs up to a kilobyte of memory for each.
const MAX_ELEMENTS = 100_000;

// A line of a real file has about ten, spaces included.
const MAX_TOKENS = 15 * MAX_ELEMENTS;

/** The library's first stage, stopped as soon as a limit is passed or the text is surely no YAML. */
function* tokensOf(text: string, name: string): Generator<CST.Token> {
  const parser = new Parser();
  const fault = (what: string): Error => damagedFile(name, lineAt(text, parser.offset), what);
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === "error") return yield* parser.end();
    }
    if (parser.stack.length > MAX_DEPTH)
      throw fault(`it nests too deeply, over ${MAX_DEPTH} levels`);
    if (++count > MAX_TOKENS) throw fault(`it is over the limit of ${MAX_TOKENS} words and signs`);
  }
  yield* parser.end();
}

const notYaml = (name: string, text: string, offset?: number, message?: string): Error =>
  unparsable(name, text, "YAML", { offset, reason: message?.split(/[:"]/)[0]?.trim() });

/** The library would go on and keep an Error for each fault, and has no option against that. */
function stopAtFirstError(composer: object, text: string, name: string): void {
  let first: Error | undefined;
  type Place = number | number[] | { offset: number };
  const onError = (at: Place, _code: string, message: string, isWarning?: boolean): void => {
    if (isWarning) return;
    const offset = typeof at === "number" ? at : Array.isArray(at) ? at[0] : at.offset;
    first ??= notYaml(name, text, offset, message);
    throw first;
  };
  Object.assign(composer, { onError });
}

/** Parses one document whose every scalar is a string or null: `007`, `no` and `1.10` stay as typed. */
export function parseYamlDocument(text: string, name: string): Document.Parsed {
  refuseConflictMarkers(text, name);
  if (occursOver(text, /[\n,[{]/, MAX_ELEMENTS)) {
    throw damagedFile(
      name,
      undefined,
      `it is over the limit of ${MAX_ELEMENTS} lines, commas and brackets`,
    );
  }
  const composer = new Composer({
    schema: "failsafe",
    customTags: ["null"],
    merge: true,
    logLevel: "error",
    // The library's own check compares every key with every other.
    uniqueKeys: false,
  });
  stopAtFirstError(composer, text, name);
  const [document, second] = composer.compose(tokensOf(text, name), true, text.length);
  const error = document?.errors[0];
  if (!document || error) throw notYaml(name, text, error?.pos[0], error?.message);
  if (second)
    throw unparsable(name, text, "YAML", {
      offset: second.range[0],
      reason: "a second document starts",
    });
  let references = 0;
  visit(document, (key, node) => {
    const isReference =
      isAlias(node) || (isNode(node) && node.anchor) || (key === "key" && isCollection(node));
    if (isReference && ++references > MAX_REFERENCES)
      throw damagedFile(
        name,
        undefined,
        `it is over the limit of ${MAX_REFERENCES} anchors and aliases`,
      );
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
          throw damagedFile(name, lineAt(text, key.range?.[0] ?? 0), "a key is repeated");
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
    throw damagedFile(
      name,
      undefined,
      `an alias is undefined, or aliases expand over ${MAX_ALIASES} times`,
    );
  }
}

export function parseYaml(text: string, name: string): unknown {
  // The library does not take a lone carriage return for a line end.
  return plainValueOf(parseYamlDocument(text.replace(/\r\n?/g, "\n"), name), name);
}
