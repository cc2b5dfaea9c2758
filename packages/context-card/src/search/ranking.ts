import { indexTerms, queryTerms } from "@mcp-cards/core";
import { hasStem, stemOf } from "./stem.js";

// The usual BM25 constants.
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;
// Beside a stem's or a Han pair's weight of 1: for the very form that was typed, or a lone character.
const EXTRA_WEIGHT = 0.5;
const HAN_PAIR = /^\p{sc=Han}{2}$/u;

/** Item numbers and how often each has the term, alternating. */
type Postings = number[];

/** Most stems have one word, and share its postings until a second comes. */
interface Stem {
  postings: Postings;
  isShared: boolean;
}

interface Word {
  postings: Postings;
  stem?: Stem;
}

export interface Matches {
  /** Positions in the list that was searched, in no order. */
  positions: number[];
  /** Each position's score. */
  scores: Float64Array;
}

/** BM25 over a list that changes a little between searches. Each item object is indexed once. */
export class SearchIndex<Item extends object> {
  #items: Item[] = [];
  #numbers = new Map<Item, number>();
  /** By item number: how many terms it has, and its place in the list or -1 once it has left. */
  #lengths: number[] = [];
  #positions: number[] = [];
  #totalLength = 0;
  #words = new Map<string, Word>();
  #stems = new Map<string, Stem>();

  constructor(private readonly textOf: (item: Item) => string) {}

  get isEmpty(): boolean {
    return this.#items.length === 0;
  }

  search(items: readonly Item[], query: string): Matches {
    this.#follow(items);
    const matches: Matches = { positions: [], scores: new Float64Array(items.length) };
    const terms = new Set(queryTerms(query));
    const weights = new Map<Postings | undefined, number>();
    for (const term of terms) weights.set(this.#words.get(term)?.postings, EXTRA_WEIGHT);
    for (const stem of new Set([...terms].map(stemOf))) {
      const { postings } = this.#stems.get(stem) ?? this.#words.get(stem) ?? {};
      weights.set(postings, (weights.get(postings) ?? 0) + 1);
    }
    for (const [postings, weight] of weights) this.#score(postings, weight, matches);
    // Characters only rank what the pairs found, unless those found nothing.
    const characters = new Set(
      [...terms].flatMap((term) => (HAN_PAIR.test(term) ? [...term] : [])),
    );
    const widens = matches.positions.length === 0 && characters.size > 2;
    for (const character of characters)
      this.#score(this.#words.get(character)?.postings, EXTRA_WEIGHT, matches, widens);
    return matches;
  }

  #score(
    postings: Postings = [],
    weight: number,
    { positions, scores }: Matches,
    widens = true,
  ): void {
    const averageLength = this.#totalLength / scores.length;
    const found = Math.min(postings.length / 2, scores.length);
    const rarity = weight * Math.log(1 + (scores.length - found + 0.5) / (found + 0.5));
    for (let at = 0; at < postings.length; at += 2) {
      const number = postings[at] as number;
      const position = this.#positions[number] as number;
      if (position < 0) continue;
      const score = scores[position] as number;
      if (score === 0 && !widens) continue;
      if (score === 0) positions.push(position);
      const count = postings[at + 1] as number;
      const length =
        1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * (this.#lengths[number] as number)) / averageLength;
      scores[position] =
        score + (rarity * count * (SATURATION + 1)) / (count + SATURATION * length);
    }
  }

  /** Indexes what is new in `items`. Most often that is nothing, or one more at the end. */
  #follow(items: readonly Item[]): void {
    // Items that left stay in the postings, so start again once they are a large share.
    if (this.#lengths.length > 1.25 * items.length + 16) {
      this.#numbers.clear();
      this.#words.clear();
      this.#stems.clear();
      [this.#items, this.#lengths, this.#positions, this.#totalLength] = [[], [], [], 0];
    }
    const known = this.#items;
    let same = 0;
    while (same < items.length && items[same] === known[same]) same++;
    for (const item of known.splice(same)) this.#place(item, -1);
    for (let position = same; position < items.length; position++) {
      known.push(items[position] as Item);
      this.#place(items[position] as Item, position);
    }
  }

  #place(item: Item, position: number): void {
    const number = this.#numbers.get(item) ?? this.#add(item);
    this.#positions[number] = position;
    this.#totalLength += (position < 0 ? -1 : 1) * (this.#lengths[number] as number);
  }

  #add(item: Item): number {
    const number = this.#lengths.length;
    const terms = indexTerms(this.textOf(item));
    this.#numbers.set(item, number);
    this.#lengths.push(terms.length);
    for (const term of terms) {
      const { postings, stem } = this.#words.get(term) ?? this.#newWord(term);
      count(postings, number);
      if (stem && !stem.isShared) count(stem.postings, number);
    }
    return number;
  }

  #newWord(term: string): Word {
    const word: Word = { postings: [] };
    this.#words.set(term, word);
    if (!hasStem(term)) return word;
    const root = stemOf(term);
    word.stem = this.#stems.get(root);
    if (!word.stem) {
      word.stem = { postings: word.postings, isShared: true };
      this.#stems.set(root, word.stem);
    } else if (word.stem.isShared) {
      word.stem.postings = [...word.stem.postings];
      word.stem.isShared = false;
    }
    return word;
  }
}

function count(postings: Postings, number: number): void {
  if (postings[postings.length - 2] === number) (postings[postings.length - 1] as number)++;
  else postings.push(number, 1);
}

/** The `count` best of `positions`, best first. Among equals the later one, the newer, leads. */
export function best({ positions, scores }: Matches, count: number): number[] {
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
