import { indexTerms } from "@mcp-cards/core";
import { shortHash } from "../project/short-hash.js";
import { best, type Matches, SearchIndex } from "../search/ranking.js";
import { plainText } from "./ids.js";
import type { Fact } from "./store.js";

export { best, type Matches };

const CANDIDATES = 5;
const SAME_SUBJECT_SHARE = 0.6;
const BEARING_SHARE = 0.4;

/** Searches a list of facts that changes a little between calls. It knows nothing of expiry. */
export class FactSearch {
  readonly #index = new SearchIndex<Fact>(({ id, text, tags = [] }) =>
    // A made-up id only repeats the text.
    [text, id.endsWith(shortHash(plainText(text))) ? "" : id, ...tags].join(" "),
  );

  /** Does the slow part of a first search, for a caller that is about to take a lock. */
  async prepare(list: () => Promise<readonly Fact[]>): Promise<void> {
    if (this.#index.isEmpty) this.#index.search(await list(), "");
  }

  /** The facts that may answer `query`. Scores are positive, and compare only within one search. */
  async matches(facts: readonly Fact[], query: string): Promise<Matches> {
    const matches = this.#index.search(facts, query);
    if (indexTerms(query).length > 0) return matches;
    // A query of symbols alone, such as "=>" or an emoji, has no terms.
    return {
      ...matches,
      positions: [...facts.keys()].filter((position) =>
        facts[position]?.text.includes(query.trim()),
      ),
    };
  }

  /** The facts that share most words with `text`, best first. */
  async closest(facts: readonly Fact[], text: string, count = CANDIDATES): Promise<Fact[]> {
    return best(this.#index.search(facts, text), count).map((position) => facts[position] as Fact);
  }

  /** The few facts that clearly bear on a prompt, best first. Most often there are none. */
  async bearingOn(facts: readonly Fact[], prompt: string): Promise<Fact[]> {
    const closest = await this.closest(facts, prompt);
    return closest.filter(({ text }) => sharedShare(text, prompt) >= BEARING_SHARE);
  }

  /** The facts that `text` may repeat or overrule, best first. */
  async onSameSubject(facts: readonly Fact[], text: string): Promise<Fact[]> {
    return (await this.closest(facts, text)).filter((fact) => haveSameSubject(fact.text, text));
  }
}

/** Whether one text may repeat or overrule the other. */
export function haveSameSubject(one: string, other: string): boolean {
  return sharedShare(one, other) >= SAME_SUBJECT_SHARE;
}

function sharedShare(one: string, other: string): number {
  const [ours, theirs] = [new Set(indexTerms(one)), new Set(indexTerms(other))];
  const shared = [...ours].filter((term) => theirs.has(term)).length;
  return (2 * shared) / (ours.size + theirs.size);
}
