import { Name, nameKey } from "@mcp-cards/mailbox-protocol";
import { notFound, parse, refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import { addressGiven } from "./addresses.js";
import type { Caller, Person } from "./callers.js";

const MAX_CONTACTS = 1000;

/** The contact points at the address's row, so the address itself is never stored. */
export async function addContact(
  { store }: Relay,
  { accountId }: Person,
  given: { name: string; address: string },
): Promise<void> {
  const name = parse(Name, given.name, "name");
  await store.write(async (tx) => {
    const address = await addressGiven(tx, given.address.trim());
    const saved = await tx
      .selectFrom("contacts")
      .select("name_key")
      .where("account_id", "=", accountId)
      .execute();
    if (saved.some(({ name_key }) => name_key === nameKey(name)))
      throw refusal("name_taken", "A contact has that name.", "Remove it, or choose another name.");
    if (saved.length >= MAX_CONTACTS)
      throw refusal("too_many_contacts", `You have ${MAX_CONTACTS} contacts.`, "Remove one first.");
    await tx
      .insertInto("contacts")
      .values({ account_id: accountId, name, name_key: nameKey(name), address_id: address.id })
      .execute();
  });
}

export async function removeContact({ store }: Relay, person: Person, name: string): Promise<void> {
  const { numDeletedRows } = await store.write((tx) =>
    tx
      .deleteFrom("contacts")
      .where("account_id", "=", person.accountId)
      .where("name_key", "=", nameKey(name))
      .executeTakeFirstOrThrow(),
  );
  if (numDeletedRows === 0n) throw notFound("contact");
}

export async function listContacts({ store }: Relay, { accountId }: Caller): Promise<string[]> {
  const rows = await store.read((db) =>
    db
      .selectFrom("contacts")
      .select("name")
      .where("account_id", "=", accountId)
      .orderBy("name_key")
      .execute(),
  );
  return rows.map(({ name }) => name);
}

/** The names of the contacts whose address takes no more cards. */
export async function listDeadContacts({ store }: Relay, person: Person): Promise<string[]> {
  const rows = await store.read((db) =>
    db
      .selectFrom("contacts")
      .leftJoin("addresses", "addresses.id", "contacts.address_id")
      .select("name")
      .where("contacts.account_id", "=", person.accountId)
      .where((is) => is("addresses.id", "is", null).or("revoked_at", "is not", null))
      .execute(),
  );
  return rows.map(({ name }) => name);
}
