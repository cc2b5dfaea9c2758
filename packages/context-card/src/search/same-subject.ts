import { LRUCache } from "lru-cache";
import { parseQuery } from "./query.js";
import { relationsOf } from "./related-words.js";
import { stemOf } from "./stem.js";

const SAME_SHARE = 0.6;
const SAME_SHARE_UNDER_ONE_HEAD = 0.5;
/** How much of a two-word difference is discounted when both are products of one kind. */
const SWAP = 1.5;
const MAX_LENGTH = 1000;
// A statement's subject, or head, comes before this: "The minimum Node is 24", "Linter: Biome".
const LINK = /\s(?:is|are|=)\s|:\s/;
// Or it is numbered at the start of a longer one: "Worker 7 listens on port 8000".
const NUMBERED = /^(?!use )\p{L}+[ -]\d+(?=(?: \S+){3})/iu;

interface Statement {
  /** By stem. Numbers are left out, since they are what a new decision most often changes. */
  words: Map<string, string>;
  head: string[];
}

// A page of results is compared in pairs.
const statements = new LRUCache<string, Statement>({ max: 100, memoMethod: parseStatement });

function parseStatement(text: string): Statement {
  const head = text.slice(0, LINK.exec(text)?.index ?? NUMBERED.exec(text)?.[0].length ?? 0);
  const words = wordsOf(text).filter((word) => !/^\d/.test(word));
  return {
    words: new Map(words.map((word) => [stemOf(word), word])),
    head: wordsOf(head).map(stemOf),
  };
}

function wordsOf(text: string): string[] {
  const { words, identifiers } = parseQuery(text);
  return [...words, ...identifiers];
}

/** Whether one text may repeat or overrule the other, as when only a value or a product differs. */
export function haveSameSubject(one: string, other: string): boolean {
  const ours = statements.memo(one.slice(0, MAX_LENGTH));
  const theirs = statements.memo(other.slice(0, MAX_LENGTH));
  if (ours.head.length === 0 || theirs.head.length === 0) return overlaps(ours, theirs, SAME_SHARE);
  const hasOurs = ours.head.every((stem) => theirs.head.includes(stem));
  const hasTheirs = theirs.head.every((stem) => ours.head.includes(stem));
  if (hasOurs && hasTheirs)
    return ours.head.length > 1 || overlaps(ours, theirs, SAME_SHARE_UNDER_ONE_HEAD);
  if (hasOurs || hasTheirs) return overlaps(ours, theirs, SAME_SHARE);
  // "Minimum Node is" and "Minimum Python is" differ, unless the two sides have changed places.
  const isReversed = ours.head.some(
    (stem) => !theirs.head.includes(stem) && theirs.words.has(stem),
  );
  return isReversed && overlaps(ours, theirs, SAME_SHARE);
}

/** Whether Dice's coefficient of their words reaches `least`. */
function overlaps(ours: Statement, theirs: Statement, least: number): boolean {
  const [onlyOurs, onlyTheirs] = [without(ours, theirs), without(theirs, ours)];
  const size = ours.words.size + theirs.words.size;
  const reaches = (forgiven: number): boolean =>
    1 - (onlyOurs.length + onlyTheirs.length - forgiven) / size >= least;
  return reaches(0) || (reaches(SWAP) && areAlternatives(onlyOurs, onlyTheirs));
}

const without = (one: Statement, other: Statement): string[] =>
  [...one.words].flatMap(([stem, word]) => (other.words.has(stem) ? [] : word));

/** Each has a product of one kind, such as npm and pnpm. */
function areAlternatives(ours: string[], theirs: string[]): boolean {
  const [one = [], other = []] = [ours, theirs].map((words) =>
    relationsOf(words).filter(({ isSpecific }) => isSpecific),
  );
  return one.some(({ related }) => other.some(({ terms }) => related.has(terms.join("_"))));
}
