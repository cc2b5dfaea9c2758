import { formatAddress, Name, nameKey } from "@mcp-cards/mailbox-protocol";
import { ApiError, parse, refusal } from "../errors.js";
import { type Caller, lockOf, type Person } from "../identity/callers.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { readAddress } from "./addresses.js";
import { decideSend } from "./policy.js";
import { addressRows, contactRows } from "./repository.js";
import { addressRoute, contactRoute } from "./routing.js";

const MAX_CONTACTS = 1000;

/** The contact points at the address's row, so the address itself is never stored. False if the name is taken. */
export async function insertContact(
  tx: Db,
  { accountId }: Person,
  name: string,
  address_id: string,
  owner_name: string | null = null,
): Promise<boolean> {
  await addressRows.addHolder(tx, { address_id, account_id: accountId });
  return contactRows.insert(tx, {
    account_id: accountId,
    name,
    name_key: nameKey(name),
    address_id,
    owner_name,
  });
}

export async function addContact(
  relay: Relay,
  person: Person,
  given: { name: string; address: string },
): Promise<void> {
  const name = parse(Name, given.name, "name");
  await relay.store.write(lockOf(person), async (tx) => {
    const { address_id, isOpen, obstacle, remote } = await addressRoute(
      relay,
      tx,
      person,
      given.address,
      name,
    );
    if (obstacle || !isOpen) throw new ApiError(obstacle ?? "address_refused");
    const saved = await contactRows.of(tx, person.accountId);
    const same = saved.find(({ name_key }) => name_key === nameKey(name));
    if (same?.address_id === address_id) return;
    if (same) throw refusal("contact_name_taken");
    if (saved.length >= MAX_CONTACTS) throw refusal("too_many_contacts", MAX_CONTACTS);
    if (!remote) return void (await insertContact(tx, person, name, address_id));
    await contactRows.insert(tx, {
      account_id: person.accountId,
      name,
      name_key: nameKey(name),
      address_id,
      remote_address: formatAddress(readAddress(given.address)),
    });
  });
}

export async function removeContact({ store }: Relay, person: Person, name: string): Promise<void> {
  if (!(await store.write(lockOf(person), (tx) => contactRows.delete(tx, person.accountId, name))))
    throw refusal("not_found");
}

export async function listContacts({ store }: Relay, { accountId }: Caller): Promise<string[]> {
  return (await store.read((db) => contactRows.of(db, accountId))).map(({ name }) => name);
}

export interface ContactState {
  name: string;
  /** Who they are on another relay. Outside text. */
  remote?: string | undefined;
  /** Why a card to them would be refused. */
  obstacle: "blocked" | "closed" | "dead" | undefined;
}

export const listContactStates = (relay: Relay, person: Person): Promise<ContactState[]> =>
  relay.store.read(async (db) => {
    const states: ContactState[] = [];
    for (const contact of await contactRows.of(db, person.accountId)) {
      const route = await contactRoute(relay, db, person, contact);
      const cause = route.blockedBy === "sender" ? "blocked" : route.obstacle ? "closed" : "dead";
      const obstacle = decideSend({ route }).action === "refuse" ? cause : undefined;
      states.push({ name: contact.name, remote: route.remote?.name, obstacle });
    }
    return states;
  });
