import { isObject } from "@mcp-cards/core";
import { isMap, isSeq } from "yaml";
import { itemsOf, lineOf, linesOf } from "../../project/values.js";
import { commentAfter } from "../../project/yaml-prose.js";
import { idFor } from "../ids.js";
import type { Fact } from "../store.js";

export type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

/** A fact's one-line members, and their keys in the file. */
export const LINE_FIELDS = [
  ["date", "timestamp"],
  ["commit", "commit"],
  ["author", "author"],
  ["replacedBy", "replaced_by"],
] as const;

const PRIORITIES = new Map<string, Fact["priority"]>([
  ["critical", "critical"],
  ["high", "high"],
  ["ephemeral", "ephemeral"],
  ["low", "ephemeral"],
]);

/** The fact that a parsed list item stands for, or undefined if it has no text. */
export function factOf(item: unknown): Fact | undefined {
  const fields = isObject(item) ? item : { text: item };
  const { text, id } = fields;
  if (typeof text !== "string") return undefined;
  const tags = linesOf(typeof fields.tags === "string" ? fields.tags.split(",") : fields.tags);
  // `expires` is what `remember` calls it.
  const expires = lineOf("expires_at" in fields ? fields.expires_at : fields.expires);
  const fact: Writable<Fact> = { id: typeof id === "string" && id ? id : idFor(text), text };
  if (tags.length > 0) fact.tags = tags;
  if (fields.verification_status === "verified") fact.verified = true;
  if (expires) fact.expires = expires;
  for (const [name, key] of LINE_FIELDS) {
    const value = fields[key] && lineOf(fields[key]);
    if (typeof value === "string" && value) fact[name] = value;
  }
  const priority = PRIORITIES.get(String(fields.priority).toLowerCase());
  if (priority) fact.priority = priority;
  const files = itemsOf(fields.files).filter((file) => typeof file === "string");
  if (files.length > 0) fact.files = files;
  return fact;
}

/** The same, for item `index` of the parsed `list`, with the comment that ends its text. */
export function factAt(
  item: unknown,
  list: unknown,
  index: number,
  source: string,
): Fact | undefined {
  const fact = factOf(item);
  const node = isSeq(list) && !list.flow ? list.items[index] : undefined;
  const comment = commentAfter(isMap(node) ? node.get("text", true) : node, source);
  return fact && comment ? { ...fact, comment } : fact;
}

const keyOf = (fact: Fact): string => {
  const { id, text, tags = [], verified = false, expires, priority, files = [] } = fact;
  const lines = LINE_FIELDS.map(([name]) => fact[name]);
  return JSON.stringify([id, text, tags, verified, expires, priority, files, lines]);
};

export const isSameFact = (one: Fact, other: Fact): boolean => keyOf(one) === keyOf(other);
