import { lineAt, occursOver } from "@mcp-cards/core";
import { type Document, isScalar, parseDocument, visit } from "yaml";
import { damagedFile, refuseConflictMarkers, unparsable } from "./damage.js";

const MAX_ALIASES = 100;
// The library needs up to a kilobyte of memory for each.
const MAX_ELEMENTS = 100_000;

const PLAIN_REASONS: Record<string, string> = {
  MULTIPLE_DOCS: "a second document starts",
  RESOURCE_EXHAUSTION: "it nests too deeply",
};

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
  const document = parseDocument(text, {
    schema: "failsafe",
    customTags: ["null"],
    merge: true,
    prettyErrors: false,
    logLevel: "error",
    // The library's own check compares every key with every other.
    uniqueKeys: false,
  });
  const [error] = document.errors;
  if (error) {
    const reason = PLAIN_REASONS[error.code] ?? error.message.split(/[:"]/)[0]?.trim();
    throw unparsable(name, text, "YAML", { offset: error.pos[0], reason });
  }
  visit(document, {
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
