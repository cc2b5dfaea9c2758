import { parseQuery, type Query } from "./query.js";
import { findRelated, type Relation, rootsOf } from "./related-words.js";
import { stemOf } from "./stem.js";
import { type Found, TermIndex } from "./term-index.js";

// The usual BM25 constants.
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;
// A stem or a Han pair weighs 1. The exact form that was typed, or a single character, adds this.
const EXTRA_WEIGHT = 0.5;
const WORD_WEIGHT = 1 + EXTRA_WEIGHT;
// IDF assumes at least this many items, so that a word in two of three facts still counts.
const MIN_CORPUS_SIZE = 30;
const HAN_PAIR = /^\p{sc=Han}{2}$/u;

export interface Matches {
  /** Positions in the list that was searched, in no order. */
  positions: number[];
  /** Each position's score. */
  scores: Float64Array;
}

/** Search by words alone, over a list that changes a little between searches. */
export class SearchIndex<Item extends object> extends TermIndex<Item> {
  search(items: readonly Item[], query: string): Matches {
    this.update(items);
    return matchWords(this, parseQuery(query));
  }
}

/**
 * BM25 over the query's words and identifiers, and less for words that `relations` put for them. An
 * item of average length scores 1 for a word that only it has.
 */
export function matchWords<Item extends object>(
  index: TermIndex<Item>,
  { words, identifiers }: Query,
  relations: readonly Relation[] = [],
): Matches {
  const matches: Matches = { positions: [], scores: new Float64Array(index.size) };
  const score = (terms: string[], weight: number, widens = true): void => {
    const found = index.find(terms);
    const rare = idf(found.positions.length, index.size);
    addScores(index, found, (weight / WORD_WEIGHT) * rare, matches, widens);
  };
  for (const identifier of identifiers) {
    const found = index.find([identifier]);
    // However long an item with the whole name is, it leads those that have only its parts.
    const parts = /^[^-]*[a-z][^-]*$/.test(identifier) ? identifier.split(/[._]+/).length : 1;
    const weight = parts > 1 ? parts * (SATURATION + 1) : 1;
    const rare = idf(found.positions.length, index.size);
    addScores({ lengthAt: () => 1 }, found, weight * rare, matches);
  }
  const typed = new Set(words);
  for (const stem of new Set(words.map(stemOf))) {
    const forms = index.formsOf(stem);
    const exact = forms.filter((form) => typed.has(form));
    const isOnlyForm = forms.length === 1 && exact.length === 1;
    score(forms, isOnlyForm ? WORD_WEIGHT : 1);
    if (!isOnlyForm) for (const form of exact) score([form], EXTRA_WEIGHT);
  }
  // Characters only rank what the pairs found, unless those found nothing.
  const characters = new Set(words.flatMap((word) => (HAN_PAIR.test(word) ? [...word] : [])));
  const widens = matches.positions.length === 0 && characters.size > 2;
  for (const character of characters) score([character], EXTRA_WEIGHT, widens);
  for (const relation of relations) {
    const { groups, count } = findRelated(index, relation, typed);
    for (const { found, nearness } of groups)
      addScores(index, found, nearness * idf(count, index.size), matches);
  }
  return matches;
}

/** The starts of every term that `matchWords` will look up. */
export const termPrefixes = (
  { words, identifiers }: Query,
  relations: readonly Relation[],
): string[] => [
  ...words.map(stemOf),
  ...identifiers,
  ...relations.flatMap(({ related }) => [...related.keys()].flatMap(rootsOf)),
];

/** Inverse document frequency, where a term that one item has gives 1. */
export function idf(found: number, size: number): number {
  const inverse = (count: number): number =>
    Math.log((Math.max(size, MIN_CORPUS_SIZE) + 1) / (count + 0.5));
  return inverse(found) / inverse(1);
}

function addScores(
  index: { lengthAt(position: number): number },
  found: Found,
  weight: number,
  matches: Matches,
  widens = true,
): void {
  const { positions, scores } = matches;
  for (let at = 0; at < found.positions.length; at++) {
    const position = found.positions[at] as number;
    const score = scores[position] as number;
    if (score === 0 && !widens) continue;
    if (score === 0) positions.push(position);
    const count = found.counts[at] as number;
    const length = 1 - LENGTH_WEIGHT + LENGTH_WEIGHT * index.lengthAt(position);
    scores[position] = score + (weight * count * (SATURATION + 1)) / (count + SATURATION * length);
  }
}

/** The `count` best of `positions`, best first. A tie goes to the later, newer item. */
export function topMatches({ positions, scores }: Matches, count: number): number[] {
  const order = (one: number, other: number): number =>
    (scores[other] as number) - (scores[one] as number) || other - one;
  if (count * 20 > positions.length) return positions.toSorted(order).slice(0, count);
  // Sorting thousands of matches to show ten is most of a search's time.
  let leaders: number[] = [];
  let weakest: number | undefined;
  for (const position of positions.toReversed()) {
    if (weakest !== undefined && order(position, weakest) > 0) continue;
    if (leaders.push(position) < 4 * count) continue;
    leaders = leaders.sort(order).slice(0, count);
    weakest = leaders.at(-1);
  }
  return leaders.sort(order).slice(0, count);
}
