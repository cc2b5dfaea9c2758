import { isObject, type JsonObject } from "@mcp-cards/core";
import { scalarText } from "../json.js";
import { refusal } from "../language.js";
import { MAX_LORE_ENTRIES, MAX_LORE_KEYS } from "../limits.js";
import { unixLines } from "../persona/filter.js";
import { Settings } from "./settings.js";

/** How an entry's secondary keys count, in the order of SillyTavern's `selectiveLogic`. */
const LOGICS = ["any", "notAll", "none", "all"] as const;

export interface LoreEntry {
  content: string;
  constant: boolean;
  keys: string[];
  secondaryKeys: string[];
  logic: (typeof LOGICS)[number];
  /** From decorators: one key of each list must occur, and none of the excluded. */
  additionalKeys: string[][];
  excludedKeys: string[];
  caseSensitive: boolean;
  wholeWords: boolean;
  allowsPatterns: boolean;
  firedByLore: boolean;
  firesLore: boolean;
  order: number;
  priority: number;
  beforeCharacter: boolean;
}

export interface Lorebook {
  /** Only those that can fire. */
  entries: LoreEntry[];
  scanDepth: number | undefined;
  tokenBudget: number | undefined;
  recursive: boolean;
  /** The names of settings whose values could not be understood. */
  unclear: string[];
}

const DECORATOR = /^@@(@?)(\w+)(.*)\n?/gm;
const KNOWN_DECORATORS = ["activate", "dont_activate", "additional_keys", "exclude_keys"];

export const withoutDecorators = (content: string): string =>
  content.replace(/^@@@?\w.*(?:\r?\n)?/gm, "");

function keysIn(value: unknown): string[] {
  const keys: unknown[] = typeof value === "string" ? value.split(/[,，、]/) : [value ?? []].flat();
  return keys.map((key) => scalarText(key).trim()).filter(Boolean);
}

/** The book's entries as they are stored. SillyTavern's own books key them by id. */
export function storedEntries(book: unknown): JsonObject[] {
  const entries = isObject(book) && typeof book.entries === "object" ? book.entries : undefined;
  return Object.values(entries ?? []).filter(isObject);
}

export function lorebookOf(book: unknown): Lorebook {
  const unclear = new Set<string>();
  const settings = new Settings([isObject(book) ? book : {}], unclear);
  const stored = storedEntries(book);
  if (stored.length > MAX_LORE_ENTRIES) throw tooLarge();
  const entries = stored.flatMap((one) => entryOf(one, unclear) ?? []);
  if (entries.reduce((total, one) => total + keyCount(one), 0) > MAX_LORE_KEYS) throw tooLarge();
  return {
    entries,
    scanDepth: settings.number(["scan_depth"]),
    tokenBudget: settings.number(["token_budget"]) || undefined,
    recursive: settings.flag(["recursive_scanning"]) ?? false,
    unclear: [...unclear],
  };
}

const keyCount = ({ keys, secondaryKeys, excludedKeys, additionalKeys }: LoreEntry): number =>
  [keys, secondaryKeys, excludedKeys, ...additionalKeys].reduce((n, list) => n + list.length, 0);

function tooLarge(): Error {
  return refusal(
    "card_too_large",
    [
      `The card's lorebook is over the limit of ${MAX_LORE_ENTRIES} entries or ${MAX_LORE_KEYS} keys.`,
      "Remove some from its JSON.",
    ],
    [
      `角色卡的世界书超过 ${MAX_LORE_ENTRIES} 个条目或 ${MAX_LORE_KEYS} 个关键词的上限。`,
      "请在其 JSON 中删减。",
    ],
  );
}

function entryOf(stored: JsonObject, unclear: Set<string>): LoreEntry | undefined {
  const written = typeof stored.content === "string" ? unixLines(stored.content) : "";
  const decorators = decoratorsIn(written);
  const valuesOf = (name: string): string[] =>
    decorators.filter((one) => one.name === name).map(({ value }) => value);
  const forced = valuesOf("activate").length > 0;
  const standard = new Settings([stored], unclear);
  // SillyTavern keeps its own settings in `extensions`, and in its own books beside the others.
  const extensions = isObject(stored.extensions) ? stored.extensions : {};
  const own = new Settings([extensions, stored], unclear);
  if (standard.flag(["enabled"], false) === false || standard.flag(["disable"], true))
    return undefined;
  if (!forced && valuesOf("dont_activate").length > 0) return undefined;

  const order = standard.number(["insertion_order", "order"]) ?? 0;
  const secondaryKeys = stored.secondary_keys ?? stored.keysecondary;
  const caseNames = ["case_sensitive", "caseSensitive"];
  return {
    content: withoutDecorators(written).trim(),
    constant: forced || (standard.flag(["constant"]) ?? false),
    keys: keysIn(stored.keys ?? stored.key),
    secondaryKeys: standard.flag(["selective"]) ? keysIn(secondaryKeys) : [],
    logic: LOGICS[own.number(["selectiveLogic"]) ?? 0] ?? "any",
    additionalKeys: valuesOf("additional_keys").map(keysIn),
    excludedKeys: forced ? [] : valuesOf("exclude_keys").flatMap(keysIn),
    caseSensitive: standard.flag(caseNames) ?? own.flag(caseNames) ?? false,
    wholeWords: own.flag(["match_whole_words", "matchWholeWords"]) ?? false,
    allowsPatterns: standard.flag(["use_regex"]) ?? true,
    firedByLore: !own.flag(["exclude_recursion", "excludeRecursion"]),
    firesLore: !own.flag(["prevent_recursion", "preventRecursion"]),
    order,
    priority: standard.number(["priority"]) ?? order,
    beforeCharacter: /^(?:before_char|0$)/i.test(scalarText(stored.position).trim()),
  };
}

// A `@@@` line stands in for the decorator above it, if that one is not known.
function decoratorsIn(content: string): { name: string; value: string }[] {
  const known: { name: string; value: string }[] = [];
  let settled = false;
  for (const [, fallback, name = "", value = ""] of content.matchAll(DECORATOR)) {
    if (fallback && settled) continue;
    settled = KNOWN_DECORATORS.includes(name);
    if (settled) known.push({ name, value });
  }
  return known;
}
