import type { Insertable, Updateable } from "kysely";
import { type Lookup, preparedLookup, preparedWrite } from "../../storage/prepared.js";
import type { Done } from "../../storage/queries.js";
import type { Db, Row, Tables } from "../../storage/schema.js";

export type Address = Row<"addresses">;
export type LiveAddress = Pick<Address, "id" | "account_id">;

const liveAddressBy = (column: "id" | "hash"): Lookup<{ value: string }, LiveAddress> =>
  preparedLookup((db, { value }) =>
    db
      .selectFrom("addresses")
      .innerJoin("accounts", "accounts.id", "addresses.account_id")
      .select(["addresses.id", "account_id"])
      .where(`addresses.${column}`, "=", value)
      .where("revoked_at", "is", null)
      .where("disabled_at", "is", null),
  );

export const addressRows = {
  live: { id: liveAddressBy("id"), hash: liveAddressBy("hash") },
  insert: (tx: Db, address: Insertable<Tables["addresses"]>): Done =>
    tx.insertInto("addresses").values(address).execute(),
  by: (db: Db, column: "id" | "hash", value: string): Promise<Address | undefined> =>
    db.selectFrom("addresses").selectAll().where(column, "=", value).executeTakeFirst(),
  of: (db: Db, accountId: string): Promise<Address[]> =>
    db
      .selectFrom("addresses")
      .selectAll()
      .where("account_id", "=", accountId)
      .orderBy("created_at", "desc")
      .execute(),
  labels: (db: Db, accountId: string, ids: string[]): Promise<Pick<Address, "id" | "label">[]> =>
    db
      .selectFrom("addresses")
      .select(["id", "label"])
      .where("id", "in", ids)
      .where("account_id", "=", accountId)
      .execute(),
  update: (tx: Db, id: string, values: Updateable<Tables["addresses"]>): Done =>
    tx.updateTable("addresses").set(values).where("id", "=", id).execute(),
  addHolder: preparedWrite((tx, { address_id, account_id }: Row<"address_holders">) =>
    tx
      .insertInto("address_holders")
      .values({ address_id, account_id })
      .onConflict((conflict) => conflict.doNothing()),
  ),
};

type OwnerKey = Omit<Row<"remote_owners">, "name">;

export const ownerRows = {
  get: preparedLookup((db, { account_id, address_id }: OwnerKey) =>
    db
      .selectFrom("remote_owners")
      .select("name")
      .where("account_id", "=", account_id)
      .where("address_id", "=", address_id),
  ),
  set: preparedWrite((tx, { account_id, address_id, name }: Row<"remote_owners">) =>
    tx
      .insertInto("remote_owners")
      .values({ account_id, address_id, name })
      .onConflict((conflict) =>
        conflict
          .columns(["account_id", "address_id"])
          .doUpdateSet({ name })
          .where("remote_owners.name", "<>", name),
      ),
  ),
};
