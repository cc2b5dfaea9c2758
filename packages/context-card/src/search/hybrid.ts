import type { Query } from "./query.js";
import { best, type Matches } from "./ranking.js";

// Scores are cosine similarities, to which words add. docs/memory-search.md says how these were set.
const WORDS_WEIGHT = 0.55;
/** What the best item must score for a question to count as answered. */
const ANSWERED = 0.45;
/** Among more items than this, chance gives the nearest a higher similarity, by this per doubling. */
const SMALL_LIST = 50;
const CHANCE_PER_DOUBLING = 0.03;
/** The usual similarity of an item that shares a word, for one whose meaning is not known. */
const USUAL_SIMILARITY = 0.3;
/** An item that shares no word is shown if it is among these leaders, and near the best. */
const LEADERS = 5;
const NEAR_BEST = 0.6;
const LEAST_SIMILARITY = 0.35;

/**
 * Joins the matches by words with each position's similarity in meaning, which is 0 where unknown.
 * A question in English that no item answers well gets nothing. Bare keywords keep every match.
 */
export function answers(query: Query, byWords: Matches, similarities?: Float32Array): Matches {
  const weight = WORDS_WEIGHT / Math.sqrt(query.words.length + query.identifiers.length);
  const scores = similarities
    ? new Float64Array(similarities)
    : new Float64Array(byWords.scores.length);
  const near: number[] = [];
  for (let position = 0; position < (similarities?.length ?? 0); position++) {
    if ((scores[position] as number) >= LEAST_SIMILARITY && byWords.scores[position] === 0)
      near.push(position);
  }
  for (const position of byWords.positions) {
    const similarity = Math.max(0, scores[position] || USUAL_SIMILARITY);
    scores[position] = similarity + weight * (byWords.scores[position] as number);
  }
  const leaders = best({ positions: byWords.positions.concat(near), scores }, LEADERS);
  const top = scores[leaders[0] ?? -1] ?? 0;
  const chance = CHANCE_PER_DOUBLING * Math.max(0, Math.log2(scores.length / SMALL_LIST));
  const isEnough = (position: number): boolean =>
    (scores[position] as number) >= ANSWERED + (byWords.scores[position] ? 0 : chance);
  if (!leaders.some(isEnough)) {
    const isQuestion = query.language === "en" && query.identifiers.length === 0;
    return { positions: isQuestion ? [] : byWords.positions, scores };
  }
  const byMeaning = leaders.filter(
    (position) => byWords.scores[position] === 0 && (scores[position] as number) >= NEAR_BEST * top,
  );
  return { positions: byWords.positions.concat(byMeaning), scores };
}
