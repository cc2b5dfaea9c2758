import { nameKey } from "@mcp-cards/mailbox-protocol";
import type { Insertable, SelectQueryBuilder } from "kysely";
import { preparedLookup } from "../../storage/prepared.js";
import { changes } from "../../storage/queries.js";
import type { Db, Row, Tables } from "../../storage/schema.js";

export interface Contact extends Row<"contacts"> {
  /** Who has the address now, if it is still there. */
  owner_id: string | null;
  owner: string | null;
  revoked_at: number | null;
  disabled_at: number | null;
}

const contactsOf = (db: Db, accountId: string): SelectQueryBuilder<Tables, "contacts", Contact> =>
  db
    .selectFrom("contacts")
    .leftJoin("addresses", "addresses.id", "contacts.address_id")
    .leftJoin("accounts", "accounts.id", "addresses.account_id")
    .selectAll("contacts")
    .select(["accounts.id as owner_id", "accounts.name as owner", "revoked_at", "disabled_at"])
    .where("contacts.account_id", "=", accountId)
    .$castTo<Contact>() as never;

export const contactRows = {
  /** False if the name is taken. */
  insert: (tx: Db, contact: Insertable<Tables["contacts"]>): Promise<boolean> =>
    changes(
      tx
        .insertInto("contacts")
        .values(contact)
        .onConflict((conflict) => conflict.doNothing()),
    ),
  of: (db: Db, accountId: string): Promise<Contact[]> =>
    contactsOf(db, accountId).orderBy("contacts.name_key").execute(),
  named: preparedLookup((db, { accountId, key }: { accountId: string; key: string }) =>
    contactsOf(db, accountId).where("contacts.name_key", "=", key),
  ),
  delete: (tx: Db, accountId: string, name: string): Promise<boolean> =>
    changes(
      tx
        .deleteFrom("contacts")
        .where("account_id", "=", accountId)
        .where("name_key", "=", nameKey(name)),
    ),
};
