import { cutText } from "@mcp-cards/core";
import { normalized } from "../text/normalized.js";
import { shortHash } from "../text/short-hash.js";

const WORDS_IN_ID = 5;
const MAX_SLUG_LENGTH = 32;

/** Normalises Unicode, quotes, dashes and spaces, so that texts compare as people see them. */
export function canonicalText(text: string): string {
  const spelt = /[^\0-\x7f]/.test(text)
    ? normalized(text).replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[–—]/g, "-")
    : text;
  return spelt.replace(/\s\s+|[^\S ]/g, " ").trim();
}

/**
 * A readable id that depends on the text alone, such as `use-pnpm-for-installs-1k9x2f`. The hash
 * keeps two branches from giving one id to different facts. Facts stored without an id go by this
 * one too, so it must never change.
 */
export function idFor(written: string): string {
  const text = canonicalText(written);
  const words = text
    .slice(0, 200)
    .toLowerCase()
    .match(/[\p{L}\p{N}\p{M}]+/gu) ?? ["fact"];
  const slug = cutText(words.slice(0, WORDS_IN_ID).join("-"), MAX_SLUG_LENGTH).replace(/-$/, "");
  return `${slug}-${shortHash(text)}`;
}

/** A corrected fact keeps its id, so the id made from a text may belong to another text by now. */
export function unusedId(text: string, isUsed: (id: string) => boolean): string {
  const base = idFor(text);
  let id = base;
  for (let suffix = 2; isUsed(id); suffix++) id = `${base}-${suffix}`;
  return id;
}

/** Whether an id, which may be someone else's text, can be repeated in advice or in a command. */
export const isPlainId = (id: string): boolean => /^[\p{L}\p{N}][\p{L}\p{N}_.@/-]{0,60}$/u.test(id);
