import type { SemanticIndex } from "../search/embeddings/semantic-index.js";
import { combineScores } from "../search/hybrid.js";
import { parseQuery, type Query } from "../search/query.js";
import { type Matches, matchWords, termPrefixes, topMatches } from "../search/ranking.js";
import { type Relation, relationsOf } from "../search/related-words.js";
import { relevantTo } from "../search/relevance.js";
import { haveSameSubject } from "../search/same-subject.js";
import { TermIndex } from "../search/term-index.js";
import { shortHash } from "../text/short-hash.js";
import { canonicalText } from "./ids.js";
import type { Fact } from "./store.js";

const CANDIDATES = 5;

/** Searches a list of facts that changes a little between calls. It knows nothing of expiry. */
export class FactSearch {
  readonly #index = new TermIndex<Fact>(searchedText);
  #semantic: SemanticIndex | undefined;

  /** Does the slow part of a first search, for a caller that is about to take a lock. */
  async prepare(list: () => Promise<readonly Fact[]> | readonly Fact[]): Promise<void> {
    this.#semantic?.postponeBackgroundWork();
    if (!this.#index.isComplete) this.#index.update(await list());
  }

  /** The facts that may answer `text`. Scores are positive, and compare only within one search. */
  async matches(facts: readonly Fact[], text: string): Promise<Matches> {
    const query = parseQuery(text);
    if (query.words.length + query.identifiers.length === 0) {
      // A query of symbols alone, such as "=>", has no terms. One of stop words matches nothing.
      const has = (position: number): boolean =>
        query.terms.length === 0 && (facts[position] as Fact).text.includes(text.trim());
      return { positions: [...facts.keys()].filter(has), scores: new Float64Array(facts.length) };
    }
    const byWords = this.#byWords(facts, query, query.isName ? [] : relationsOf(query.terms));
    if (facts.length === 0 || !query.mayBeEnglish || query.isName) return byWords;
    const { SemanticIndex } = await import("../search/embeddings/semantic-index.js");
    this.#semantic ??= new SemanticIndex();
    return combineScores(query, byWords, await this.#semantic.similarities(facts, text));
  }

  /** The facts that share most words with `text`, best first. */
  closest(facts: readonly Fact[], text: string, count = CANDIDATES): Fact[] {
    const query = parseQuery(text);
    const words = query.words.length > 0 ? query.words : query.terms;
    return factsAt(facts, topMatches(this.#byWords(facts, { ...query, words }), count));
  }

  /** The few facts that are clearly relevant to a prompt, best first. Most often there are none. */
  relevantTo(facts: readonly Fact[], prompt: string): Fact[] {
    return factsAt(facts, relevantTo(this.#index, facts, prompt));
  }

  /** The facts that `text` may repeat or overrule, best first. */
  onSameSubject(facts: readonly Fact[], text: string): Fact[] {
    const query = parseQuery(text);
    const matches = this.#byWords(facts, query, relationsOf(query.terms));
    return factsAt(facts, topMatches(matches, CANDIDATES)).filter((fact) =>
      haveSameSubject(fact.text, text),
    );
  }

  #byWords(facts: readonly Fact[], query: Query, relations: Relation[] = []): Matches {
    this.#index.update(facts, () => termPrefixes(query, relations));
    return matchWords(this.#index, query, relations);
  }
}

const factsAt = (facts: readonly Fact[], positions: number[]): Fact[] =>
  positions.map((position) => facts[position] as Fact);

function searchedText({ id, text, tags = [] }: Fact): string {
  // A generated id only repeats the text.
  const isMadeUp = /-\w{6}$/.test(id) && id.endsWith(shortHash(canonicalText(text)));
  return [text, ...(isMadeUp ? [] : [id]), ...tags].join(" ");
}
