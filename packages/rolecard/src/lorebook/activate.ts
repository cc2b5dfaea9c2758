import { type Expand, hiddenKeysIn } from "../macros/macros.js";
import type { Lorebook, LoreEntry } from "./entries.js";
import { RandomSelection } from "./random-selection.js";
import { Scanner } from "./scanner.js";

const MAX_ROUNDS = 20;

export interface Activation {
  /** With their macros expanded, most important first, and within the book's own budget. */
  fired: LoreEntry[];
  skippedKeys: string[];
}

/**
 * The entries that `recent`, a list of messages with the newest last, calls for. `replies` is how
 * often the character has spoken.
 */
export function activate(
  book: Lorebook,
  recent: readonly string[],
  expand: Expand,
  replies = Math.floor(recent.length / 2),
): Activation {
  const scanner = new Scanner(recent, book.scanDepth);
  const selection = new RandomSelection(JSON.stringify([replies, recent]));
  // Each key is expanded once, however many rounds look for it.
  const expanded = new Map<string, string>();
  const expandKey: Expand = (key) => {
    if (key.includes("{{") && !expanded.has(key)) expanded.set(key, expand(key));
    return expanded.get(key) ?? key;
  };
  const fired: LoreEntry[] = [];
  const messages = Math.max(recent.length, 2 * replies);
  let waiting = book.entries.filter(
    (entry) =>
      replies >= entry.afterReplies &&
      replies % entry.everyReplies === 0 &&
      messages >= entry.afterMessages,
  );
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const now = new Set(
      waiting.filter(
        (entry) => (round > 0 || !entry.delayUntilRecursion) && fires(entry, scanner, expandKey),
      ),
    );
    const toScan: string[] = [];
    for (const entry of selection.select([...now])) {
      const content = expand(entry.content).trim();
      if (content) fired.push({ ...entry, content });
      if (entry.triggersRecursion)
        toScan.push([content, ...hiddenKeysIn(entry.content)].join("\n"));
    }
    if (!book.recursive || toScan.length === 0 || scanner.timedOut) break;
    scanner.add(toScan.join("\n"));
    waiting = waiting.filter((entry) => !now.has(entry) && entry.matchesInRecursion);
  }
  fired.sort((one, other) => other.priority - one.priority);
  return {
    fired: fitBudget(fired, book.tokenBudget ?? Infinity, estimateTokens),
    skippedKeys: [...scanner.skipped],
  };
}

/** Takes entries in order, passing over each that no longer fits. */
export function fitBudget(
  entries: readonly LoreEntry[],
  budget: number,
  costOf: (content: string) => number,
): LoreEntry[] {
  let left = budget;
  return entries.filter(({ content }) => {
    const cost = costOf(content);
    if (cost > left) return false;
    left -= cost;
    return true;
  });
}

// About four bytes to a token, which is a little under one token for a Chinese character.
const estimateTokens = (content: string): number => Math.ceil(Buffer.byteLength(content) / 4);

function fires(entry: LoreEntry, scanner: Scanner, expand: Expand): boolean {
  const occurs = (key: string): boolean => {
    const expanded = expand(key);
    return expanded !== "" && scanner.has(expanded, entry);
  };
  if (entry.excludedKeys.some(occurs)) return false;
  if (entry.constant) return true;
  if (!entry.keys.some(occurs)) return false;
  if (!entry.additionalKeys.every((keys) => keys.some(occurs))) return false;
  if (entry.secondaryKeys.length === 0) return true;
  const found = entry.secondaryKeys.filter(occurs).length;
  const all = found === entry.secondaryKeys.length;
  return { any: found > 0, notAll: !all, none: found === 0, all }[entry.logic];
}
