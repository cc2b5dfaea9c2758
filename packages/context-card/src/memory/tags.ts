import { lineOf } from "../project/values.js";
import { normalized } from "../text/normalized.js";
import type { Fact } from "./store.js";

export const tagKey = (tag: string): string =>
  normalized(tag, "NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .trim();

export const hasTags = ({ tags = [] }: Fact, keys: readonly string[]): boolean =>
  keys.every((key) => tags.some((tag) => tagKey(tag) === key));

/** Each on one line, and the first of those that differ only in case or accents. */
export function normalizeTags(tags: readonly string[]): string[] {
  const seen = new Set<string>();
  return tags
    .flatMap((tag) => lineOf(tag) ?? [])
    .filter((tag) => !seen.has(tagKey(tag)) && seen.add(tagKey(tag)));
}
