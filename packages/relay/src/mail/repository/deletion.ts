import type { Db } from "../../storage/schema.js";
import { cards, DELIVERED } from "./card-queries.js";

/** Deletes an account's mail, but for the cards that a remaining account sent it or got from it. */
export async function deleteMailOf(tx: Db, accountId: string): Promise<void> {
  const own = tx.selectFrom("addresses").select("id").where("account_id", "=", accountId);
  await tx.deleteFrom("remote_holders").where("address_id", "in", own).execute();
  for (const table of [
    "addresses",
    "contacts",
    "blocks",
    "inbox_shares",
    "remote_owners",
    "remote_blocks",
  ] as const)
    await tx.deleteFrom(table).where("account_id", "=", accountId).execute();
  const deleted = tx.selectFrom("accounts").select("id").where("deleted_at", "is not", null);
  const sent = cards(tx).select("seq").where("sender_id", "=", accountId);
  const received = cards(tx).select("seq").where("recipient_id", "=", accountId);
  // None of these is in the counts of an account that remains.
  for (const unwanted of [
    sent.where((is) =>
      is("state", "not in", DELIVERED)
        .or("recipient_id", "is", null)
        .or("recipient_id", "in", deleted),
    ),
    received.where((is) => is("sender_id", "is", null).or("sender_id", "in", deleted)),
  ])
    await tx.deleteFrom("envelopes").where("seq", "in", unwanted).execute();
  await tx
    .updateTable("deliveries")
    .set({ recipient_label: null })
    .where("envelope_seq", "in", sent)
    .execute();
  await tx
    .updateTable("envelopes")
    .set({ idempotency_key: null })
    .where("sender_id", "=", accountId)
    .execute();
}
