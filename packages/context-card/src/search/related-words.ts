import { getOrInsert } from "../collections.js";
import { stemOf } from "./stem.js";
import type { Found, TermIndex } from "./term-index.js";
import { TOPICS } from "./topics.js";

// Weights of related words. The word itself weighs 1.
const SYNONYM = 0.7;
const KIND = 0.7;
const TOPIC = 0.4;
const SIBLING = 0.3;
const LONGEST_PHRASE = 2;

interface Topic {
  names: string[];
  kinds: string[];
}

/** Words and phrases that may stand for some of a query's terms. */
export interface Relation {
  terms: string[];
  /** With how nearly each stands for them, below 1. A phrase's words are joined by `_`. */
  related: Map<string, number>;
  /** The terms name a product or a kind, not a whole topic. */
  isSpecific: boolean;
}

let topicsByEntry: Map<string, Topic[]> | undefined;

function readTopics(): Map<string, Topic[]> {
  const topics = new Map<string, Topic[]>();
  for (const line of TOPICS.trim().split("\n")) {
    const [names = [], kinds = []] = line.split(": ").map((part) => part.split(" "));
    const topic = { names, kinds };
    for (const entry of [...names, ...kinds]) getOrInsert(topics, entry, () => []).push(topic);
  }
  return topics;
}

/** The regular forms of an English word. Stems would confuse "container" with "contains". */
function inflections(word: string): string[] {
  if (word.length < 3) return [word, `${word}s`];
  if (/[^aeiou]y$/.test(word))
    return [word, `${word}ing`, ...["ies", "ied"].map((end) => word.slice(0, -1) + end)];
  const roots = word.endsWith("e") ? [word.slice(0, -1)] : [word, word + word.at(-1)];
  return [word, `${word}s`, ...roots.flatMap((root) => [`${root}es`, `${root}ed`, `${root}ing`])];
}

/** What every form of each of an entry's words starts with. */
export const rootsOf = (entry: string): string[] =>
  entry.split("_").map((word) => word.replace(/(?<=..)[ey]$/, ""));

/** The words that `term` may be a regular form of. */
export function basesOf(term: string): string[] {
  const root = term.replace(/(?:ing|i?e[ds]|s)$/, "");
  if (root === term) return [term];
  const bases = new Set([term, root, `${root}e`, `${root}y`, `${root}ie`, root.slice(0, -1)]);
  return [...bases].filter((base) => inflections(base).includes(term));
}

/** A relation for each word or phrase of `terms` that a topic has. */
export function relationsOf(terms: readonly string[]): Relation[] {
  topicsByEntry ??= readTopics();
  const bases = terms.map(basesOf);
  const relations = new Map<string, Relation>();
  for (let at = 0; at < terms.length; at++) {
    for (let length = LONGEST_PHRASE; length > 0; length--) {
      const [first = [], second] = bases.slice(at, at + length);
      const entries = second ? first.flatMap((one) => second.map((two) => `${one}_${two}`)) : first;
      const relation = relatedTo(entries, topicsByEntry);
      if (relation.related.size === 0) continue;
      const used = terms.slice(at, at + length);
      relations.set(used.join(" "), { terms: used, ...relation });
      at += used.length - 1;
      break;
    }
  }
  return [...relations.values()];
}

function relatedTo(entries: string[], topics: Map<string, Topic[]>): Omit<Relation, "terms"> {
  const related = new Map<string, number>();
  let isSpecific = false;
  const add = (others: string[], nearness: number): void => {
    for (const other of others) related.set(other, Math.max(nearness, related.get(other) ?? 0));
  };
  for (const entry of entries) {
    for (const { names, kinds } of topics.get(entry) ?? []) {
      const isName = names.includes(entry);
      isSpecific ||= !isName;
      add(names, isName ? SYNONYM : TOPIC);
      add(kinds, isName ? KIND : SIBLING);
    }
  }
  return { related, isSpecific };
}

/**
 * The items that have a related word in place of the `typed` one, each under its nearest word, and
 * how many items have either.
 */
export function findRelated<Item extends object>(
  index: TermIndex<Item>,
  { terms, related }: Relation,
  typed: ReadonlySet<string>,
): { groups: { found: Found; nearness: number }[]; count: number } {
  const [first = new Int32Array(), second] = terms
    .filter((term) => typed.has(term))
    .map((term) => index.find(index.formsOf(stemOf(term))).positions);
  const withSecond = new Set(second);
  const seen = new Set<number>(
    second ? first.filter((position) => withSecond.has(position)) : first,
  );
  const groups = [...related]
    .sort(([, one], [, other]) => other - one)
    .map(([entry, nearness]) => ({ found: findNew(index, entry, seen), nearness }));
  return { groups, count: seen.size };
}

/** The items that have `entry` and are not yet in `seen`, which they join. */
function findNew<Item extends object>(
  index: TermIndex<Item>,
  entry: string,
  seen: Set<number>,
): Found {
  const words = entry.split("_");
  const forms = words.map(inflections);
  if (!forms.every((some) => some.some((form) => index.has(form)))) return index.find([]);
  const longest = words.reduce((one, other) => (other.length > one.length ? other : one));
  const phrase =
    words.length > 1
      ? new RegExp(`\\b${forms.map((some) => `(?:${some.join("|")})`).join("[\\s._-]")}\\b`, "i")
      : undefined;
  const positions = index
    .find(inflections(longest))
    .positions.filter((at) => !seen.has(at) && phrase?.test(index.textAt(at)) !== false);
  for (const position of positions) seen.add(position);
  return { positions, counts: positions.map(() => 1) };
}
