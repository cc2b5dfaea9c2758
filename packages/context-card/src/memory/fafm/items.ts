// Reads list items apart from their file.

import type { JsonObject } from "@mcp-cards/core";
import { orUndefined } from "../../project/problems.js";
import { parseYamlDocument, plainValueOf } from "../../project/yaml.js";
import type { Fact } from "../store.js";
import { factAt, factOf, type Writable } from "./fact.js";

const BATCH_LENGTH = 50_000;

const FIELD_LINE = /( *)(- )?([a-z][a-z_]{0,40}): ([^\r\n]+)(?:\r?\n|$)/y;
const BLANK_LINES = /(?:\r?\n){0,100}/y;
const PLAIN = /^[\p{L}\p{N}](?:[^\p{C}:#]|:(?=[^\p{C}\s])|(?<=\S)#)*(?<=\S)$/u;
const SINGLE_QUOTED = /^'(?:[^\p{C}']|'')*'$/u;
const MAX_SIMPLE_VALUE = 4096;

const WORDS = String.raw`"([^\s"\\]+(?: [^\s"\\]+){0,20})"`;
const NEXT = String.raw`\r?\n\1 {2}`;
// Free text is taken with its quotes, since it may have escapes.
const REMEMBERED = new RegExp(
  `^( *)- text: (".*")${NEXT}id: ${WORDS}${NEXT}type: "session"${NEXT}priority: "standard"` +
    `${NEXT}source: "remember\\(\\)"${NEXT}verification_status: "unverified"` +
    `(?:${NEXT}timestamp: ${WORDS})?(?:${NEXT}commit: ${WORDS})?(?:${NEXT}author: ${WORDS})?\\r?\\n$`,
);

/** Most items are exactly as `remember` wrote them, and one match reads such an item. */
function rememberedFact(source: string): Fact | undefined {
  const match = REMEMBERED.exec(source);
  const text = match && jsonValue(match[2] as string);
  if (typeof text !== "string" || !match) return undefined;
  const fact: Writable<Fact> = { id: match[3] as string, text };
  if (match[4]) fact.date = match[4];
  if (match[5]) fact.commit = match[5];
  if (match[6]) fact.author = match[6];
  return fact;
}

/** The facts in `sources`, each one item of a block list; undefined where one cannot be read alone. */
export function readItems(sources: readonly string[]): (Fact | undefined)[] {
  const facts = sources.map((source) => rememberedFact(source) ?? factOf(simpleFields(source)));
  const hard = [...facts.keys()].filter((index) => !facts[index]);
  for (let from = 0; from < hard.length; ) {
    const batch: number[] = [];
    let text = "";
    for (; from < hard.length && text.length < BATCH_LENGTH; from++) {
      batch.push(hard[from] as number);
      text += sources[hard[from] as number];
    }
    const items = orUndefined(() => parseList(text));
    if (items?.length !== batch.length || items.includes(undefined)) break;
    for (const [at, index] of batch.entries()) facts[index] = items[at];
  }
  return facts;
}

function parseList(source: string): (Fact | undefined)[] | undefined {
  // No aliases: a fact that is reused must not depend on another that may change.
  const document = parseYamlDocument(source, "");
  const items = plainValueOf(document, "", 0);
  if (!Array.isArray(items)) return undefined;
  return items.map((item, index) => factAt(item, document.contents, index, source));
}

/** The usual item, one `key: value` to a line, read some twenty times faster than by the library. */
function simpleFields(source: string): JsonObject | undefined {
  const fields: JsonObject = {};
  let column = 0;
  for (let at = 0; at < source.length; at = BLANK_LINES.lastIndex) {
    FIELD_LINE.lastIndex = at;
    const [, indent = "", dash, key, written = ""] = FIELD_LINE.exec(source) ?? [];
    if (at === 0) column = indent.length + 2;
    const inPlace = at === 0 ? dash : !dash && indent.length === column;
    const value =
      key && inPlace && key !== "null" && !(key in fields) ? simpleValue(written) : undefined;
    if (!key || value === undefined) return undefined;
    fields[key] = value;
    BLANK_LINES.lastIndex = FIELD_LINE.lastIndex;
    BLANK_LINES.test(source);
  }
  return fields;
}

function simpleValue(written: string): string | string[] | undefined {
  if (written[0] === '"' || written[0] === "[") return jsonValue(written);
  if (written.length > MAX_SIMPLE_VALUE) return undefined;
  if (SINGLE_QUOTED.test(written)) return written.slice(1, -1).replaceAll("''", "'");
  return PLAIN.test(written) && !/^null$/i.test(written) ? written : undefined;
}

// JSON's strings and lists of strings mean the same in YAML.
function jsonValue(written: string): string | string[] | undefined {
  try {
    const value: string | unknown[] = JSON.parse(written);
    const isText = typeof value === "string" || value.every((item) => typeof item === "string");
    return isText ? (value as string | string[]) : undefined;
  } catch {
    return undefined;
  }
}
