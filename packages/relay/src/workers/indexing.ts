import { type CardTerms, termRows } from "../mail/repository.js";
import { pacer, termsOf } from "../mail/terms.js";
import type { Relay } from "../relay.js";

// So that storing them holds up no send for long.
const CHARACTERS_PER_WRITE = 100_000;

/** Stores the terms of cards, which saves each search from finding them again. */
export async function indexCards({ store, stopping }: Relay, cardIds: string[]): Promise<void> {
  const pause = pacer(stopping.signal);
  const cards = await store.read((db) => termRows.missing(db, cardIds));
  let [found, characters]: [CardTerms[], number] = [[], 0];
  for (const [at, card] of cards.entries()) {
    const terms = await termsOf(store, card, pause);
    found.push({ id: card.id, terms, size: terms.length });
    characters += terms.length;
    if (characters < CHARACTERS_PER_WRITE && at < cards.length - 1) continue;
    await store.write({}, async (tx) => {
      for (const one of found) await termRows.insert(tx, one);
    });
    [found, characters] = [[], 0];
  }
}
