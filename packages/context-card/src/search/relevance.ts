// Which texts are clearly relevant to a prompt. It runs on every prompt, so it loads no model.
import { getOrInsert } from "../collections.js";
import { parseQuery, type Query } from "./query.js";
import { idf, matchWords, termPrefixes, topMatches } from "./ranking.js";
import { basesOf, type Relation, relationsOf } from "./related-words.js";
import { stemOf } from "./stem.js";
import type { TermIndex } from "./term-index.js";

const MAX_RESULTS = 3;
const CANDIDATES = 12;
/** Of a longer prompt, this much of each end is read. The middle is most often pasted material. */
const END_LENGTH = 1000;
const END_SENTENCES = 20;
const WORDS_IN_A_SENTENCE = 40;

// The weights of a shared word, which are multiplied by its IDF.
const IDENTIFIER = 1;
const PRODUCT = 1;
const TOPIC = 0.55;
const ORDINARY = 0.3;
/** For two words that follow each other in both. */
const PHRASE = 0.35;
/** For the share of the text's words that the sentence has, and of the sentence's that it has. */
const SHARE_OF_TEXT = 0.6;
const SHARE_OF_SENTENCE = 0.55;
const SHARE_OF_QUESTION = 0.75;
const THRESHOLD = 1.1;
/** More sentences mean more chance matches, so the threshold rises. */
const THRESHOLD_PER_DOUBLING = 0.08;

interface Sentence extends Query {
  relations: Relation[];
  isQuestion: boolean;
}

/** Positions in `items`, best first. */
export function relevantTo<Item extends object>(
  index: TermIndex<Item>,
  items: readonly Item[],
  prompt: string,
): number[] {
  const read =
    prompt.length > 2 * END_LENGTH
      ? `${prompt.slice(0, END_LENGTH)}\n${prompt.slice(-END_LENGTH)}`
      : prompt;
  const sentences = read
    .split(/(?<=[.!?])\s|\n|(?<=[。！？])/)
    .flatMap((text) => text.match(new RegExp(`(?:\\S+\\s*){1,${WORDS_IN_A_SENTENCE}}`, "g")) ?? [])
    .filter((_, at, { length }) => at < END_SENTENCES || at >= length - END_SENTENCES)
    .map((text): Sentence => {
      const query = parseQuery(text);
      return { ...query, relations: relationsOf(query.terms), isQuestion: /[?？]\s*$/.test(text) };
    });
  const whole = parseQuery(read);
  const relations = new Map(
    sentences.flatMap((one) => one.relations).map((one) => [one.terms.join(" "), one]),
  );
  index.update(items, () => termPrefixes(whole, [...relations.values()]));
  const candidates = topMatches(matchWords(index, whole, [...relations.values()]), CANDIDATES);
  const enough = THRESHOLD + THRESHOLD_PER_DOUBLING * Math.log2(sentences.length);
  const idfs = new Map<string, number>();
  const idfOf = (term: string): number =>
    getOrInsert(idfs, term, () =>
      idf(Math.max(1, index.find([term]).positions.length), index.size),
    );
  return candidates
    .map((position) => {
      const text = parseQuery(index.textAt(position).slice(0, 2 * END_LENGTH));
      const worth = Math.max(...sentences.map((one) => relevanceScore(one, text, idfOf)));
      return { position, worth };
    })
    .filter(({ worth }) => worth >= enough)
    .sort((one, other) => other.worth - one.worth)
    .slice(0, MAX_RESULTS)
    .map(({ position }) => position);
}

function relevanceScore(
  sentence: Sentence,
  text: Query,
  rarityOf: (term: string) => number,
): number {
  const byStem = new Map(text.words.map((word) => [stemOf(word), word]));
  const byBase = new Map(text.words.flatMap((word) => basesOf(word).map((base) => [base, word])));
  // The text's words that the sentence has or means, and what each is worth.
  const shared = new Map<string, number>();
  const share = (word: string | undefined, worth: number): void => {
    if (word) shared.set(word, Math.max(shared.get(word) ?? 0, worth * rarityOf(word)));
  };
  for (const name of sentence.identifiers)
    if (text.identifiers.includes(name)) share(name, name.includes("-") ? TOPIC : IDENTIFIER);
  for (const word of sentence.words) if (/\D/.test(word)) share(byStem.get(stemOf(word)), ORDINARY);
  let meant: [word: string | undefined, nearness: number] = [undefined, 0];
  for (const { terms, related, isSpecific } of sentence.relations) {
    const own = terms.map((term) => basesOf(term).flatMap((base) => byBase.get(base) ?? [])[0]);
    if (own.every(Boolean)) share(own[0], isSpecific ? PRODUCT : TOPIC);
    else
      for (const [base, word] of byBase) {
        const nearness = related.get(base) ?? 0;
        if (nearness > meant[1]) meant = [word, nearness];
      }
  }
  // Only one related word counts, since they often match by chance.
  share(meant[0], TOPIC * meant[1]);
  const worth = [...shared.values()].reduce((sum, one) => sum + one, 0);
  const shareOf = ({ words, identifiers }: Query): number =>
    Math.min(1, shared.size / (words.length + identifiers.length) || 0);
  const pairs = new Set(pairsIn(text));
  const phrase = pairsIn(sentence).some((pair) => pairs.has(pair)) ? PHRASE : 0;
  const forSentence = sentence.isQuestion ? SHARE_OF_QUESTION : SHARE_OF_SENTENCE;
  return worth + phrase + SHARE_OF_TEXT * shareOf(text) + forSentence * shareOf(sentence);
}

function pairsIn({ terms, words }: Query): string[] {
  return terms.flatMap((term, at) => {
    const next = terms[at + 1] ?? "";
    return words.includes(term) && words.includes(next) ? `${term} ${next}` : [];
  });
}
