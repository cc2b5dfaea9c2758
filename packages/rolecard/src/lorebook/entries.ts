import { isObject, type JsonObject } from "@mcp-cards/core";
import { scalarText } from "../json.js";
import { refusal } from "../language.js";
import { MAX_LORE_ENTRIES, MAX_LORE_KEYS } from "../limits.js";
import { unixLines } from "../text.js";
import { Decorators, withoutDecorators } from "./decorators.js";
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
  wholeWords: boolean | undefined;
  allowsPatterns: boolean;
  matchesInRecursion: boolean;
  triggersRecursion: boolean;
  /** Whether only other entries' text can fire it. */
  delayUntilRecursion: boolean;
  /** How many of the latest messages to scan, in place of the book's number. */
  scanDepth: number | undefined;
  /** It fires only from this reply of the character's on, and only at every so many. */
  afterReplies: number;
  everyReplies: number;
  /** How many messages the chat must have. */
  afterMessages: number;
  /** In per cent. */
  probability: number;
  /** Only one entry of a group fires. */
  groups: string[];
  groupWeight: number;
  groupOverride: boolean;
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
  invalidSettings: string[];
}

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
  const invalidSettings = new Set<string>();
  const settings = new Settings([isObject(book) ? book : {}], invalidSettings);
  const stored = storedEntries(book);
  if (stored.length > MAX_LORE_ENTRIES) throw tooLarge();
  const entries = stored.flatMap((one) => entryOf(one, invalidSettings) ?? []);
  if (entries.reduce((total, one) => total + keyCount(one), 0) > MAX_LORE_KEYS) throw tooLarge();
  return {
    entries,
    scanDepth: settings.number(["scan_depth"]),
    tokenBudget: settings.number(["token_budget"]) || undefined,
    recursive: settings.flag(["recursive_scanning"]) ?? true,
    invalidSettings: [...invalidSettings],
  };
}

const keyCount = (entry: LoreEntry): number =>
  [
    entry.keys,
    entry.secondaryKeys,
    entry.excludedKeys,
    entry.groups,
    ...entry.additionalKeys,
  ].reduce((total, list) => total + list.length, 0);

const tooLarge = (): Error => refusal("card_too_large.lorebook", MAX_LORE_ENTRIES, MAX_LORE_KEYS);

function entryOf(stored: JsonObject, invalidSettings: Set<string>): LoreEntry | undefined {
  const written = typeof stored.content === "string" ? unixLines(stored.content) : "";
  const decorators = new Decorators(written);
  const forced = decorators.has("activate");
  const standard = new Settings([stored], invalidSettings);
  // SillyTavern keeps its own settings in `extensions`, and in its own books beside the others.
  const extensions = isObject(stored.extensions) ? stored.extensions : {};
  const own = new Settings([extensions, stored], invalidSettings);
  if (standard.flag(["enabled"], false) === false || standard.flag(["disable"], true))
    return undefined;
  if (decorators.isDisabled) return undefined;

  const order = standard.number(["insertion_order", "order"]) ?? 0;
  const secondaryKeys = stored.secondary_keys ?? stored.keysecondary;
  const caseNames = ["case_sensitive", "caseSensitive"];
  return {
    content: withoutDecorators(written).trim(),
    constant: forced || (standard.flag(["constant"]) ?? false),
    keys: keysIn(stored.keys ?? stored.key),
    secondaryKeys: standard.flag(["selective"]) ? keysIn(secondaryKeys) : [],
    logic: LOGICS[own.number(["selectiveLogic"]) ?? 0] ?? "any",
    additionalKeys: decorators.values("additional_keys").map(keysIn),
    excludedKeys: forced ? [] : decorators.values("exclude_keys").flatMap(keysIn),
    caseSensitive: standard.flag(caseNames) ?? own.flag(caseNames) ?? false,
    wholeWords: own.flag(["match_whole_words", "matchWholeWords"]),
    allowsPatterns: standard.flag(["use_regex"]) ?? true,
    matchesInRecursion: !own.flag(["exclude_recursion", "excludeRecursion"]),
    triggersRecursion: !own.flag(["prevent_recursion", "preventRecursion"]),
    delayUntilRecursion: /^(?:true|[1-9])/.test(
      scalarText(extensions.delay_until_recursion ?? stored.delayUntilRecursion),
    ),
    scanDepth: decorators.number("scan_depth") ?? own.number(["scan_depth", "scanDepth"]),
    afterReplies: decorators.number("activate_only_after") ?? 0,
    everyReplies: decorators.number("activate_only_every") || 1,
    afterMessages: own.number(["delay"]) ?? 0,
    probability:
      own.flag(["useProbability"]) === false ? 100 : (own.number(["probability"]) ?? 100),
    groups: keysIn(extensions.group ?? stored.group),
    groupWeight: Math.max(0, own.number(["group_weight", "groupWeight"]) ?? 100),
    groupOverride: !!own.flag(["group_override", "groupOverride"]),
    order,
    priority: standard.number(["priority"]) ?? order,
    beforeCharacter: /^(?:before_char|0$)/i.test(scalarText(stored.position).trim()),
  };
}
