import { indexTerms } from "@mcp-cards/core/internal";
import type { Relay } from "../relay.js";
import type { Store } from "../storage/store.js";
import {
  type Card,
  cardRows,
  DELIVERED,
  type Folder,
  type Searched,
  termRows,
} from "./repository.js";
import { joinTerms, matcherOf, type Pause, pacer, termsOf } from "./terms.js";

const CARDS_PER_READ = 200;

/**
 * The newest cards in `folders` that match `query`. It reads only that account's cards, a few at a
 * time, and writes nothing: a card that is not indexed yet is split into terms on the way.
 */
export async function search(
  { store }: Relay,
  query: string,
  folders: Folder[],
  before: number,
  count: number,
): Promise<Card[]> {
  const matcher = matcherOf(query);
  if (!matcher) return [];
  const { matches, stem } = matcher;
  const pause = pacer();
  let seqs: number[] = [];
  for (const folder of folders) {
    // Nothing older than a full page's last card can be on it.
    const isWanted = (seq: number): boolean => seq > (seqs[count - 1] ?? 0);
    for (let next = before; isWanted(next); ) {
      const cards = await store.read((db) =>
        termRows.inFolder(db, folder, stem, next, CARDS_PER_READ),
      );
      for (const card of cards) {
        if (!isWanted(card.seq)) break;
        const terms = card.terms ?? (await longTermsOf(store, card, pause));
        // Only its sender finds a card by whom it is for.
        const names = card.names ? joinTerms(indexTerms(card.names)) : "";
        if (matches(terms + names) && !seqs.includes(card.seq))
          seqs = [...seqs, card.seq].sort((one, other) => other - one).slice(0, count);
      }
      next = cards[CARDS_PER_READ - 1]?.seq ?? 0;
      await pause();
    }
  }
  const found = seqs.length > 0 ? await store.read((db) => cardRows.bySeqs(db, seqs)) : [];
  // One may have been withdrawn meanwhile.
  return found.filter((card) =>
    folders.some(({ accountId, state }) =>
      state === "sent"
        ? card.sender_id === accountId
        : card.recipient_id === accountId && DELIVERED.includes(card.state),
    ),
  );
}

async function longTermsOf(store: Store, card: Searched, pause: Pause): Promise<string> {
  await pause();
  const stored = await store.read((db) => termRows.of(db, card));
  return stored ? (stored.terms ?? termsOf(store, stored, pause)) : "";
}
