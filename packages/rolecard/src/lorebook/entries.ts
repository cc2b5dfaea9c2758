import { isObject, type JsonObject } from "@mcp-cards/core";
import { scalarText } from "../json.js";
import { refusal } from "../language.js";
import { MAX_LORE_ENTRIES, MAX_LORE_KEYS } from "../limits.js";
import { unixLines } from "../persona/filter.js";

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
}

const DECORATOR = /^@@(@?)(\w+)(.*)\n?/gm;
const KNOWN_DECORATORS = ["activate", "dont_activate", "additional_keys", "exclude_keys"];

export const withoutDecorators = (content: string): string =>
  content.replace(/^@@@?\w.*(?:\r?\n)?/gm, "");

const numberIn = (value: unknown): number | undefined =>
  typeof value === "number" ? value : undefined;

function keysIn(value: unknown): string[] {
  const keys: unknown[] = typeof value === "string" ? value.split(",") : [value ?? []].flat();
  return keys.map((key) => scalarText(key).trim()).filter(Boolean);
}

/** The book's entries as they are stored. SillyTavern's own books key them by id. */
export function storedEntries(book: unknown): JsonObject[] {
  const entries = isObject(book) && typeof book.entries === "object" ? book.entries : undefined;
  return Object.values(entries ?? []).filter(isObject);
}

export function lorebookOf(book: unknown): Lorebook {
  const settings = isObject(book) ? book : {};
  const stored = storedEntries(book);
  if (stored.length > MAX_LORE_ENTRIES) throw tooLarge();
  const entries = stored.flatMap((one) => entryOf(one) ?? []);
  if (entries.reduce((total, one) => total + keyCount(one), 0) > MAX_LORE_KEYS) throw tooLarge();
  return {
    entries,
    scanDepth: numberIn(settings.scan_depth),
    tokenBudget: numberIn(settings.token_budget) || undefined,
    recursive: settings.recursive_scanning === true,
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

function entryOf(stored: JsonObject): LoreEntry | undefined {
  const written = typeof stored.content === "string" ? unixLines(stored.content) : "";
  const decorators = decoratorsIn(written);
  const valuesOf = (name: string): string[] =>
    decorators.filter((one) => one.name === name).map(({ value }) => value);
  const forced = valuesOf("activate").length > 0;
  if (stored.enabled === false || stored.disable === true) return undefined;
  if (!forced && valuesOf("dont_activate").length > 0) return undefined;

  const own = isObject(stored.extensions) ? stored.extensions : {};
  const order = numberIn(stored.insertion_order) ?? numberIn(stored.order) ?? 0;
  return {
    content: withoutDecorators(written).trim(),
    constant: forced || stored.constant === true,
    keys: keysIn(stored.keys ?? stored.key),
    secondaryKeys: stored.selective ? keysIn(stored.secondary_keys ?? stored.keysecondary) : [],
    logic: LOGICS[numberIn(own.selectiveLogic ?? stored.selectiveLogic) ?? 0] ?? "any",
    additionalKeys: valuesOf("additional_keys").map(keysIn),
    excludedKeys: forced ? [] : valuesOf("exclude_keys").flatMap(keysIn),
    caseSensitive: (stored.case_sensitive ?? own.case_sensitive) === true,
    wholeWords: own.match_whole_words === true,
    allowsPatterns: stored.use_regex !== false,
    firedByLore: own.exclude_recursion !== true,
    firesLore: own.prevent_recursion !== true,
    order,
    priority: numberIn(stored.priority) ?? order,
    beforeCharacter: /^(?:before_char|0$)/.test(scalarText(stored.position)),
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
