import type { Person } from "../accounts/callers.js";
import type { Relay } from "../relay.js";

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
  const rows = await store.read((db) =>
    db
      .selectFrom("cards")
      .innerJoin("accounts", "accounts.id", "cards.recipient_id")
      .select(["cards.id", "sender_id", "accounts.name as account", "recipient_label as label"])
      .select("deleted_at")
      .where("cards.id", "in", ids)
      .execute(),
  );
  const own = rows.filter(({ sender_id }) => sender_id === accountId);
  return new Map(
    own.map(({ id, account, label, deleted_at }) => [
      id,
      { account, label, isDeleted: deleted_at !== null },
    ]),
  );
}
