import type { Person } from "../identity/callers.js";
import { accountRows, deleteOwned } from "../identity/repository.js";
import { deleteMailOf } from "../mail/repository.js";
import { deleteNoticesOf } from "../notices/repository.js";
import { deleteOAuthOf } from "../oauth/repository.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";

export async function deleteAccount({ store }: Relay, { accountId }: Person): Promise<void> {
  // One at a time, or two correspondents who leave together would each keep the other's cards.
  await store.write({ accounts: [accountId], names: ["deletions"] }, (tx) => erase(tx, accountId));
  await store.compact();
}

/** Leaves the account's name, the blocks against it, and the cards that another account sent it or got from it. */
export async function erase(tx: Db, accountId: string): Promise<void> {
  const now = Date.now();
  await accountRows.update(tx, accountId, {
    deleted_at: now,
    disabled_at: now,
    password_hash: null,
  });
  await deleteNoticesOf(tx, accountId);
  await deleteOAuthOf(tx, accountId);
  await deleteOwned(tx, accountId);
  await deleteMailOf(tx, accountId);
}
