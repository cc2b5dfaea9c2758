import type { Person } from "../identity/callers.js";
import type { Relay } from "../relay.js";
import { localName } from "./names.js";
import { cardRows } from "./repository.js";

export interface Recipient {
  /** Who really gets the card. */
  account: string;
  /** What the sender called them. An agent can put anything here. */
  label: string | null;
  isDeleted: boolean;
}

/** Whom the person's own cards among `cards` go to, by card id. Names are outside text. */
export async function recipientsOf(
  { store }: Relay,
  { accountId }: Person,
  cards: readonly { id: string }[],
): Promise<Map<string, Recipient>> {
  if (cards.length === 0) return new Map();
  const ids = cards.map(({ id }) => id);
  const own = await store.read((db) => cardRows.recipients(db, accountId, ids));
  return new Map(
    own.map(({ id, account, recipient_id, recipient_label: label, deleted_at }) => [
      id,
      {
        account: recipient_id ? localName(account) : account,
        label,
        isDeleted: deleted_at !== null,
      },
    ]),
  );
}
