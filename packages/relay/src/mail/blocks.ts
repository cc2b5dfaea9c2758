import { refusal } from "../errors.js";
import { record } from "../identity/activity.js";
import { lockOf, type Person } from "../identity/callers.js";
import { accountRows } from "../identity/repository.js";
import type { Relay } from "../relay.js";
import { receivedCard } from "./cards.js";
import { addressRows, blockRows } from "./repository.js";

/**
 * Stops all cards between the person and the account that sent `cardId`, in both directions. The
 * addresses which that account is known to hold then take no card without a token.
 */
export const blockSender = ({ store }: Relay, person: Person, cardId: string): Promise<void> =>
  store.write(lockOf(person), async (tx) => {
    const { sender_id, sender_name } = await receivedCard(tx, person, cardId);
    if (!sender_id || sender_id === person.accountId) throw refusal("nobody_to_block");
    if (await blockRows.insert(tx, { account_id: person.accountId, blocked_id: sender_id }))
      await record(tx, person.accountId, "account_blocked", sender_name ?? "");
  });

export const unblock = ({ store }: Relay, person: Person, blockedId: string): Promise<void> =>
  store.write(lockOf(person), async (tx) => {
    if (await blockRows.delete(tx, { account_id: person.accountId, blocked_id: blockedId }))
      await record(
        tx,
        person.accountId,
        "account_unblocked",
        (await accountRows.byId(tx, blockedId))?.name,
      );
  });

export const listBlocked = (
  { store }: Relay,
  { accountId }: Person,
): Promise<{ id: string; name: string }[]> => store.read((db) => blockRows.of(db, accountId));

/** The ids of the person's addresses that take no card without a token. */
export const listGuardedAddresses = (
  { store }: Relay,
  { accountId }: Person,
): Promise<Set<string>> =>
  store.read(async (db) => {
    const guarded = new Set<string>();
    for (const address of await addressRows.of(db, accountId))
      if (await blockRows.ofHolder(db, address)) guarded.add(address.id);
    return guarded;
  });
