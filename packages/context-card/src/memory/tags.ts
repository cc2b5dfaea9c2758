import { distinctBy } from "../collections.js";
import { linesOf } from "../project/values.js";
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
export const normalizeTags = (tags: readonly string[]): string[] =>
  distinctBy(linesOf(tags), tagKey);
