import type { Query } from "./query.js";
import { type Matches, topMatches } from "./ranking.js";

// Scores are cosine similarities, to which words add. docs/memory-search.md says how these were set.
const WORDS_WEIGHT = 0.55;
/** What the best item must score for a question to count as answered. */
const MIN_ANSWER_SCORE = 0.45;
/** In a longer list the best similarity is higher by chance, so the threshold rises per doubling. */
const SMALL_LIST = 50;
const CHANCE_PER_DOUBLING = 0.03;
/** The usual similarity of an item that shares a word, for one that has no vector yet. */
const DEFAULT_SIMILARITY = 0.3;
/** An item that shares no word is shown if it is among this many top results, and near the best. */
const TOP_COUNT = 5;
const NEAR_BEST = 0.6;
const MIN_SIMILARITY = 0.35;

/**
 * Combines BM25 scores with each position's embedding similarity, which is 0 where unknown.
 * A question in English that no item answers well gets nothing. Bare keywords keep every match.
 */
export function combineScores(
  query: Query,
  byWords: Matches,
  similarities?: Float32Array,
): Matches {
  const weight = WORDS_WEIGHT / Math.sqrt(query.words.length + query.identifiers.length);
  const scores = similarities
    ? new Float64Array(similarities)
    : new Float64Array(byWords.scores.length);
  const near: number[] = [];
  for (let position = 0; position < (similarities?.length ?? 0); position++) {
    if ((scores[position] as number) >= MIN_SIMILARITY && byWords.scores[position] === 0)
      near.push(position);
  }
  for (const position of byWords.positions) {
    const similarity = Math.max(0, scores[position] || DEFAULT_SIMILARITY);
    scores[position] = similarity + weight * (byWords.scores[position] as number);
  }
  const leaders = topMatches({ positions: byWords.positions.concat(near), scores }, TOP_COUNT);
  const top = scores[leaders[0] ?? -1] ?? 0;
  const chance = CHANCE_PER_DOUBLING * Math.max(0, Math.log2(scores.length / SMALL_LIST));
  const isEnough = (position: number): boolean =>
    (scores[position] as number) >= MIN_ANSWER_SCORE + (byWords.scores[position] ? 0 : chance);
  if (!leaders.some(isEnough)) {
    const isQuestion = query.language === "en" && query.identifiers.length === 0;
    return { positions: isQuestion ? [] : byWords.positions, scores };
  }
  const byMeaning = leaders.filter(
    (position) => byWords.scores[position] === 0 && (scores[position] as number) >= NEAR_BEST * top,
  );
  return { positions: byWords.positions.concat(byMeaning), scores };
}
