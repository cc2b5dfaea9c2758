import { DELIVERED } from "../mail/cards.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import type { Person } from "./callers.js";

const OWNED = [
  "agent_tokens",
  "addresses",
  "contacts",
  "blocks",
  "links",
  "sessions",
  "activity",
  "card_terms",
  "inbox_shares",
] as const;

export async function deleteAccount({ store }: Relay, { accountId }: Person): Promise<void> {
  await store.write((tx) => erase(tx, accountId));
  await store.scrub();
}

/** Leaves the account's name, and the cards that another account sent it or got from it. */
export async function erase(tx: Db, accountId: string): Promise<void> {
  const now = Date.now();
  await tx
    .updateTable("accounts")
    .set({ deleted_at: now, disabled_at: now, password_hash: null })
    .where("id", "=", accountId)
    .execute();
  for (const table of OWNED)
    await tx.deleteFrom(table).where("account_id", "=", accountId).execute();
  await tx.deleteFrom("blocks").where("blocked_id", "=", accountId).execute();

  // None of these is in the search index or the counts of an account that remains.
  const deleted = tx.selectFrom("accounts").select("id").where("deleted_at", "is not", null);
  await tx
    .deleteFrom("cards")
    .where("sender_id", "=", accountId)
    .where((is) => is("state", "not in", DELIVERED).or("recipient_id", "in", deleted))
    .execute();
  await tx
    .deleteFrom("cards")
    .where("recipient_id", "=", accountId)
    .where((is) => is("sender_id", "is", null).or("sender_id", "in", deleted))
    .execute();

  const cards = tx.updateTable("cards");
  await cards.set({ awaits_index: 0 }).where("recipient_id", "=", accountId).execute();
  await cards
    .set({ recipient_label: null, idempotency_key: null })
    .where("sender_id", "=", accountId)
    .execute();
}
