import { indexTerms } from "@mcp-cards/core/internal";
import { getOrInsert } from "../collections.js";
import { identifierTerms } from "./identifiers.js";
import { STEM_PREFIX, stemOf } from "./stem.js";

const PLAIN_WORD = /^[a-z]{1,64}$/;
// Longer runs without a space are sentences in an unspaced script, and do not come again.
const MAX_REMEMBERED_RUN = 24;
const NOT_ASCII = /[^\0-\x7f]/;

/** The numbers of the items that have a term, once for each time that they have it. */
type Postings = number[];

/** An inverted index over a list. Each item object is read once. */
export class TermIndex<Item extends object> {
  #items: Item[] = [];
  #numbers = new Map<Item, number>();
  /** By item number: its length in words, and its place in the list or -1 once it has left. */
  #lengths: number[] = [];
  #positions: number[] = [];
  #lengthsByPosition: number[] = [];
  #totalLength = 0;
  #terms = new Map<string, Postings>();
  /** The postings for each run of text between spaces, so that a run is tokenised only once. */
  #runs = new Map<string, Postings[]>();
  /** Terms by their first letters, so that only those that a query may mean get stemmed. */
  #byPrefix = new Map<string, string[]>();

  /** Set while the index is partial: it matches the terms that are indexed. */
  #termFilter: RegExp | undefined;

  constructor(private readonly textOf: (item: Item) => string) {}

  get size(): number {
    return this.#items.length;
  }

  textAt(position: number): string {
    return this.textOf(this.#items[position] as Item);
  }

  /** Its text's length, where the average is 1. */
  lengthAt(position: number): number {
    return ((this.#lengthsByPosition[position] as number) * this.#items.length) / this.#totalLength;
  }

  /** Every term is indexed. */
  get isComplete(): boolean {
    return this.size > 0 && !this.#termFilter;
  }

  has(term: string): boolean {
    return this.#terms.has(term);
  }

  /** The terms that share `stem`. */
  formsOf(stem: string): string[] {
    const terms = this.#byPrefix.get(stem.slice(0, STEM_PREFIX)) ?? [];
    return terms.filter((term) => term.startsWith(stem) && stemOf(term) === stem);
  }

  /** The positions that have any of `terms`, in no order, and beside each how many times. */
  find(terms: readonly string[]): Found {
    const lists = terms.filter((term) => this.has(term)).map((term) => this.#postings(term));
    const numbers =
      lists.length === 1
        ? (lists[0] as Postings)
        : ([] as Postings).concat(...lists).sort((one, other) => one - other);
    const [positions, counts] = [new Int32Array(numbers.length), new Int32Array(numbers.length)];
    let size = 0;
    for (let at = 0; at < numbers.length; at++) {
      const position = this.#positions[numbers[at] as number] as number;
      if (position < 0) continue;
      if (size === 0 || positions[size - 1] !== position) positions[size++] = position;
      (counts[size - 1] as number)++;
    }
    return { positions: positions.subarray(0, size), counts };
  }

  /**
   * Indexes what is new in `items`. Most often that is nothing, or one more at the end. A hook or a
   * command searches only once, so a first call indexes just the terms that start with `wanted`.
   */
  update(items: readonly Item[], wanted?: () => string[]): void {
    const isFirst = this.#lengths.length === 0;
    // Items that left stay in the postings, so start again once they are a large share.
    if (this.#termFilter || this.#lengths.length > 1.25 * items.length + 16) {
      for (const map of [this.#numbers, this.#terms, this.#runs, this.#byPrefix]) map.clear();
      [this.#items, this.#lengths, this.#positions, this.#totalLength] = [[], [], [], 0];
    }
    this.#termFilter = isFirst && wanted ? anyOf(wanted()) : undefined;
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
    if (position >= 0) this.#lengthsByPosition[position] = this.#lengths[number] as number;
    this.#totalLength += (position < 0 ? -1 : 1) * (this.#lengths[number] as number);
  }

  #add(item: Item): number {
    const number = this.#lengths.length;
    const text = this.textOf(item);
    // Other text is normalised when it is tokenised, so the filter cannot be run on it.
    const isAscii = !NOT_ASCII.test(text);
    let terms = 0;
    for (const run of this.#termFilter && isAscii
      ? runsWith(this.#termFilter, text)
      : text.split(" ")) {
      const lists = this.#runs.get(run) ?? this.#tokenize(run);
      for (const postings of lists) postings.push(number);
      terms += lists.length;
    }
    this.#numbers.set(item, number);
    this.#lengths.push(isAscii ? countRuns(text) : terms);
    return number;
  }

  #tokenize(run: string): Postings[] {
    const terms = PLAIN_WORD.test(run) ? [run] : [...indexTerms(run), ...identifierTerms(run)];
    const lists = terms.map((term) => this.#postings(term));
    if (run.length <= MAX_REMEMBERED_RUN) this.#runs.set(run, lists);
    return lists;
  }

  #postings(term: string): Postings {
    let postings = this.#terms.get(term);
    if (postings) return postings;
    postings = [];
    this.#terms.set(term, postings);
    getOrInsert(this.#byPrefix, term.slice(0, STEM_PREFIX), () => []).push(term);
    return postings;
  }
}

export interface Found {
  positions: Int32Array;
  counts: Int32Array;
}

function countRuns(text: string): number {
  let count = 1;
  for (let at = text.indexOf(" "); at >= 0; at = text.indexOf(" ", at + 1)) count++;
  return count;
}

/** Finds at least the start of each of `starts`. */
function anyOf(starts: string[]): RegExp {
  const plain = new Set(starts.flatMap((start) => /^[a-z0-9]+/.exec(start) ?? []));
  return new RegExp([...plain].join("|") || "$^", "gi");
}

function runsWith(pattern: RegExp, text: string): string[] {
  const runs: string[] = [];
  pattern.lastIndex = 0;
  while (pattern.lastIndex < text.length && pattern.test(text)) {
    const start = text.lastIndexOf(" ", pattern.lastIndex - 1) + 1;
    const space = text.indexOf(" ", pattern.lastIndex);
    pattern.lastIndex = space < 0 ? text.length : space;
    runs.push(text.slice(start, pattern.lastIndex));
  }
  return runs;
}
