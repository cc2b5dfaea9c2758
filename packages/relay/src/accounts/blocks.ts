import { refusal } from "../errors.js";
import { receivedCard } from "../mail/cards.js";
import type { Relay } from "../relay.js";
import type { Person } from "./callers.js";

/** Stops all cards between the person and the account that sent `cardId`, in both directions. */
export function blockSender({ store }: Relay, person: Person, cardId: string): Promise<void> {
  return store.write(async (tx) => {
    const { sender_id } = await receivedCard(tx, person, cardId);
    if (!sender_id || sender_id === person.accountId) {
      const next = "Revoke the address that it came through.";
      throw refusal("nobody_to_block", "That card is not from another account.", next);
    }
    await tx
      .insertInto("blocks")
      .values({ account_id: person.accountId, blocked_id: sender_id })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  });
}

export async function unblock({ store }: Relay, person: Person, blockedId: string): Promise<void> {
  await store.write((tx) =>
    tx
      .deleteFrom("blocks")
      .where("account_id", "=", person.accountId)
      .where("blocked_id", "=", blockedId)
      .execute(),
  );
}

export function listBlocked(
  { store }: Relay,
  { accountId }: Person,
): Promise<{ id: string; name: string }[]> {
  return store.read((db) =>
    db
      .selectFrom("blocks")
      .innerJoin("accounts", "accounts.id", "blocks.blocked_id")
      .select(["id", "name"])
      .where("account_id", "=", accountId)
      .orderBy("name_key")
      .execute(),
  );
}
