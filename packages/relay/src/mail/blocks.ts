import { refusal } from "../errors.js";
import { record } from "../identity/activity.js";
import { lockOf, type Person } from "../identity/callers.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { receivedCard } from "./cards.js";
import { localName, remoteId } from "./names.js";
import { addressRows, blockRows, remoteBlockRows } from "./repository.js";

/**
 * Stops all cards between the person and the account that sent `cardId`, in both directions. The
 * addresses which that account is known to hold then take no card without a token.
 */
export const blockSender = ({ store }: Relay, person: Person, cardId: string): Promise<void> =>
  store.write(lockOf(person), async (tx) => {
    const { sender_id, sender_name: name, peer } = await receivedCard(tx, person, cardId);
    const account_id = person.accountId;
    if (!name || !(sender_id || peer) || sender_id === account_id) throw refusal("nobody_to_block");
    const isNew = sender_id
      ? await blockRows.insert(tx, { account_id, blocked_id: sender_id })
      : await remoteBlockRows.insert(tx, { account_id, blocked_id: remoteId(name), name });
    if (isNew) await record(tx, account_id, "account_blocked", sender_id ? localName(name) : name);
  });

export const unblock = ({ store }: Relay, person: Person, blockedId: string): Promise<void> =>
  store.write(lockOf(person), async (tx) => {
    const block = { account_id: person.accountId, blocked_id: blockedId };
    const blocked = (await blockedBy(tx, person)).find(({ id }) => id === blockedId);
    if (!blocked) return;
    await blockRows.delete(tx, block);
    await remoteBlockRows.delete(tx, block);
    await record(tx, person.accountId, "account_unblocked", blocked.name);
  });

interface Blocked {
  id: string;
  name: string;
}

const blockedBy = async (db: Db, { accountId }: Person): Promise<Blocked[]> => [
  ...(await blockRows.of(db, accountId)).map(({ id, name }) => ({ id, name: localName(name) })),
  ...(await remoteBlockRows.of(db, accountId)),
];

export const listBlocked = ({ store }: Relay, person: Person): Promise<Blocked[]> =>
  store.read((db) => blockedBy(db, person));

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
