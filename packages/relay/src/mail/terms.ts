import { setImmediate as nextTurn } from "node:timers/promises";
import { indexTerms, queryTerms } from "@mcp-cards/core/internal";
import type { CardContent } from "@mcp-cards/mailbox-protocol";
import type { Store } from "../storage/store.js";
import { storedContent } from "./cards.js";
import type { Unindexed } from "./repository.js";

const SLICE_MS = 0.5;
const PIECE_CHARACTERS = 2000;
// Longer than any term, so that one which a cut splits is whole in the next piece.
const OVERLAP = 200;

/** Call it between small steps of a long job. It lets other requests in when the job has had its slice. */
export type Pause = () => Promise<void> | undefined;

export function pacer(stopping?: AbortSignal): Pause {
  let since = performance.now();
  const rest = async (): Promise<void> => {
    await nextTurn();
    stopping?.throwIfAborted();
    since = performance.now();
  };
  return () => (performance.now() - since > SLICE_MS ? rest() : undefined);
}

/** Cut at white space where there is any. */
function* piecesOf(text: string): Generator<string> {
  let start = 0;
  while (text.length - start > PIECE_CHARACTERS) {
    const piece = text.slice(start, start + PIECE_CHARACTERS);
    const space = Math.max(piece.lastIndexOf(" "), piece.lastIndexOf("\n"));
    yield space > 0 ? piece.slice(0, space) : piece;
    start += space > 0 ? space : PIECE_CHARACTERS - OVERLAP;
  }
  yield text.slice(start);
}

export const joinTerms = (terms: Iterable<string>): string => ` ${[...terms].join(" ")} `;

/** Every term of a card, each between spaces. A discarded draft has only its title left. */
export async function termsOf(store: Store, card: Unindexed, pause: Pause): Promise<string> {
  const content = card.json
    ? (JSON.parse(card.json) as CardContent)
    : await store.read((db) => storedContent(db, card));
  const { body, context, attachments = [] } = content ?? {};
  const attached = attachments.flatMap(({ name, path, text }) => [name, path, text]);
  const terms = new Set<string>();
  for (const piece of piecesOf(
    [card.title, card.sender_name, body, context, ...attached].join("\n"),
  )) {
    for (const term of indexTerms(piece)) terms.add(term);
    await pause();
  }
  return joinTerms(terms);
}

/** English and Spanish: an ending, and what it may be in the other number. Prefixes cover the rest. */
const NUMBERS: [ending: string, other: string][] = [
  ["s", ""],
  ["es", ""],
  ["ies", "y"],
  ["y", "ies"],
  ["ces", "z"],
  ["z", "ces"],
];
const MIN_STEM = 2;

/** A word also matches those that start with it, and its singular or plural. A number is exact. */
function spellingsOf(term: string): string[] {
  if (term.length < 2 || !/\p{L}$/u.test(term)) return [` ${term} `];
  const others = NUMBERS.filter(
    ([ending]) => term.endsWith(ending) && term.length - ending.length >= MIN_STEM,
  )
    .map(([ending, other]) => term.slice(0, -ending.length) + other)
    .filter((word) => word.length > MIN_STEM);
  return [` ${term}`, ...others.map((word) => ` ${word} `)];
}

export interface Matcher {
  /** Whether a card's terms hold every word of the query. */
  matches(terms: string): boolean;
  /** What the terms of every match hold. */
  stem: string;
}

/** Undefined if `query` has no word. */
export function matcherOf(query: string): Matcher | undefined {
  // The longest term is likely the rarest, so it leads.
  const words = [...new Set(queryTerms(query))]
    .sort((one, other) => other.length - one.length)
    .map(spellingsOf);
  const [lead] = words;
  if (!lead) return undefined;
  let stem = lead[0]?.trim() ?? "";
  // The spellings differ only in their endings.
  while (!lead.every((spelling) => spelling.includes(stem))) stem = stem.slice(0, -1);
  return {
    stem,
    matches: (terms) =>
      words.every((spellings) => spellings.some((spelling) => terms.includes(spelling))),
  };
}
