import { queryTerms } from "@mcp-cards/core";
import type { CardState } from "@mcp-cards/mailbox-protocol";
import type { Store } from "../storage/store.js";
import type { Card } from "./cards.js";
import { indexInbox } from "./search-index.js";

// Each is a join. The rest are counted together, for the cards that pass these.
const JOINED_TERMS = 32;

export interface Selection {
  accountId: string;
  states: readonly CardState[];
  before: number;
  count: number;
}

/** The newest cards of one inbox that hold every term of `query`. */
export async function search(store: Store, query: string, wanted: Selection): Promise<Card[]> {
  const { accountId, states, before, count } = wanted;
  // The longest term is likely the rarest, so it leads.
  const terms = [...new Set(queryTerms(query))].sort((one, other) => other.length - one.length);
  const [lead, ...others] = terms.slice(0, JOINED_TERMS);
  const rest = terms.slice(JOINED_TERMS);
  if (lead === undefined) return [];
  await indexInbox(store, accountId);
  return store.read((db) => {
    let cards = db
      .selectFrom("card_terms as lead")
      .innerJoin("cards", "cards.seq", "lead.card_seq")
      .selectAll("cards")
      .where("lead.account_id", "=", accountId)
      .where("lead.term", "=", lead)
      .where("lead.card_seq", "<", before)
      .where("state", "in", states);
    for (const term of others) {
      cards = cards.where(({ exists, selectFrom }) =>
        exists(
          selectFrom("card_terms as other")
            .select("other.card_seq")
            .where("other.account_id", "=", accountId)
            .where("other.term", "=", term)
            .whereRef("other.card_seq", "=", "lead.card_seq"),
        ),
      );
    }
    if (rest.length > 0) {
      cards = cards.where(
        ({ selectFrom }) =>
          selectFrom("card_terms as other")
            .select(({ fn }) => fn.countAll().as("held"))
            .where("other.account_id", "=", accountId)
            .where("other.term", "in", rest)
            .whereRef("other.card_seq", "=", "lead.card_seq"),
        "=",
        rest.length,
      );
    }
    return cards.orderBy("lead.card_seq", "desc").limit(count).execute();
  });
}
