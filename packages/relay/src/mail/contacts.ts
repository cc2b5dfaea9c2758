import { Name, nameKey } from "@mcp-cards/mailbox-protocol";
import { ApiError, parse, refusal } from "../errors.js";
import { type Caller, lockOf, type Person } from "../identity/callers.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { findAddress } from "./addresses.js";
import { decideSend } from "./policy.js";
import { addressRows, contactRows } from "./repository.js";
import { contactRoute } from "./routing.js";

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
  { store }: Relay,
  person: Person,
  given: { name: string; address: string },
): Promise<void> {
  const name = parse(Name, given.name, "name");
  await store.write(lockOf(person), async (tx) => {
    const address = await findAddress(tx, given.address.trim());
    if (!address) throw new ApiError("address_refused");
    const saved = await contactRows.of(tx, person.accountId);
    const same = saved.find(({ name_key }) => name_key === nameKey(name));
    if (same?.address_id === address.id) return;
    if (same) throw refusal("contact_name_taken");
    if (saved.length >= MAX_CONTACTS) throw refusal("too_many_contacts", MAX_CONTACTS);
    await insertContact(tx, person, name, address.id);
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
  /** Why a card to them would be refused. */
  obstacle: "blocked" | "dead" | undefined;
}

export const listContactStates = ({ store }: Relay, person: Person): Promise<ContactState[]> =>
  store.read(async (db) => {
    const states: ContactState[] = [];
    for (const contact of await contactRows.of(db, person.accountId)) {
      const decision = decideSend({ way: await contactRoute(db, person, contact) });
      const obstacle =
        decision.action !== "refuse"
          ? undefined
          : decision.code === "recipient_blocked"
            ? "blocked"
            : "dead";
      states.push({ name: contact.name, obstacle });
    }
    return states;
  });
