import { indexTerms } from "@mcp-cards/core";
import { identifierTerms } from "./identifiers.js";
import { STEM_PREFIX, stemOf } from "./stem.js";

const PLAIN_WORD = /^[a-z]{1,64}$/;
// Longer runs without a space are sentences in an unspaced script, and do not come again.
const MAX_REMEMBERED_RUN = 24;

/** The numbers of the items that have a term, once for each time that they have it. */
type Postings = number[];

/** Which items of a list have which terms. Each item object is read once. */
export class TermIndex<Item extends object> {
  #items: Item[] = [];
  #numbers = new Map<Item, number>();
  /** By item number: how many terms it has, and its place in the list or -1 once it has left. */
  #lengths: number[] = [];
  #positions: number[] = [];
  #totalLength = 0;
  #terms = new Map<string, Postings>();
  /** What stands between two spaces, so that it is cut into terms only once. */
  #runs = new Map<string, Postings[]>();
  /** Terms by their first letters, so that only those that a query may mean get stemmed. */
  #byPrefix = new Map<string, string[]>();

  constructor(private readonly textOf: (item: Item) => string) {}

  get size(): number {
    return this.#items.length;
  }

  textAt(position: number): string {
    return this.textOf(this.#items[position] as Item);
  }

  has(term: string): boolean {
    return this.#terms.has(term);
  }

  /** The terms that share `stem`. */
  formsOf(stem: string): string[] {
    const terms = this.#byPrefix.get(stem.slice(0, STEM_PREFIX)) ?? [];
    return terms.filter((term) => term.startsWith(stem) && stemOf(term) === stem);
  }

  /**
   * The positions that have any of `terms`, in no order. Beside each: how many times it has them,
   * and its length where the average is 1.
   */
  find(terms: readonly string[]): Found {
    const lists = terms.flatMap((term) => (this.has(term) ? [this.#postings(term)] : []));
    const numbers =
      lists.length === 1 ? (lists[0] as Postings) : Uint32Array.from(lists.flat()).sort();
    const found: Found = { positions: [], counts: [], lengths: [] };
    const average = this.#totalLength / this.size;
    for (let at = 0, next = 0; at < numbers.length; at = next) {
      const number = numbers[at] as number;
      while (next < numbers.length && numbers[next] === number) next++;
      const position = this.#positions[number] as number;
      if (position < 0) continue;
      found.positions.push(position);
      found.counts.push(next - at);
      found.lengths.push((this.#lengths[number] as number) / average);
    }
    return found;
  }

  /** Indexes what is new in `items`. Most often that is nothing, or one more at the end. */
  follow(items: readonly Item[]): void {
    // Items that left stay in the postings, so start again once they are a large share.
    if (this.#lengths.length > 1.25 * items.length + 16) {
      for (const map of [this.#numbers, this.#terms, this.#runs, this.#byPrefix]) map.clear();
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
    let length = 0;
    for (const run of this.textOf(item).split(" ")) {
      for (const postings of this.#runs.get(run) ?? this.#cut(run)) {
        postings.push(number);
        length++;
      }
    }
    this.#numbers.set(item, number);
    this.#lengths.push(length);
    return number;
  }

  #cut(run: string): Postings[] {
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
    const prefix = term.slice(0, STEM_PREFIX);
    if (!this.#byPrefix.get(prefix)?.push(term)) this.#byPrefix.set(prefix, [term]);
    return postings;
  }
}

export interface Found {
  positions: number[];
  counts: number[];
  lengths: number[];
}
