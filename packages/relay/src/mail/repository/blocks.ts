import { preparedLookup, preparedWrite } from "../../storage/prepared.js";
import { changes, type Done } from "../../storage/queries.js";
import type { Db, Row } from "../../storage/schema.js";
import type { LiveAddress } from "./addresses.js";

export const blockRows = {
  /** False if it was there already. */
  insert: (tx: Db, block: Row<"blocks">): Promise<boolean> =>
    changes(
      tx
        .insertInto("blocks")
        .values(block)
        .onConflict((conflict) => conflict.doNothing()),
    ),
  delete: (tx: Db, { account_id, blocked_id }: Row<"blocks">): Promise<boolean> =>
    changes(
      tx
        .deleteFrom("blocks")
        .where("account_id", "=", account_id)
        .where("blocked_id", "=", blocked_id),
    ),
  of: (db: Db, accountId: string): Promise<{ id: string; name: string }[]> =>
    db
      .selectFrom("blocks")
      .innerJoin("accounts", "accounts.id", "blocks.blocked_id")
      .select(["id", "name"])
      .where("account_id", "=", accountId)
      .orderBy("name_key")
      .execute(),
  /** The block of `one`, or else that of `other`. */
  between: preparedLookup((db, { one, other }: { one: string; other: string }) =>
    db
      .selectFrom("blocks")
      .select("account_id")
      .where("account_id", "=", one)
      .where("blocked_id", "=", other)
      .unionAll(
        db
          .selectFrom("blocks")
          .select("account_id")
          .where("account_id", "=", other)
          .where("blocked_id", "=", one),
      ),
  ),
  /** Someone who is known to hold the address, and whom its owner has blocked. */
  ofHolder: preparedLookup((db, { id, account_id }: LiveAddress) =>
    db
      .selectFrom("blocks")
      .innerJoin("address_holders", "address_holders.account_id", "blocked_id")
      .select("blocked_id")
      .where("blocks.account_id", "=", account_id)
      .where("address_id", "=", id)
      .unionAll(
        db
          .selectFrom("remote_blocks")
          .innerJoin("remote_holders", "holder_id", "blocked_id")
          .select("blocked_id")
          .where("account_id", "=", account_id)
          .where("address_id", "=", id),
      ),
  ),
};

type BlockKey = Omit<Row<"remote_blocks">, "name">;

export const remoteBlockRows = {
  /** False if it was there already. */
  insert: (tx: Db, block: Row<"remote_blocks">): Promise<boolean> =>
    changes(
      tx
        .insertInto("remote_blocks")
        .values(block)
        .onConflict((conflict) => conflict.doNothing()),
    ),
  get: preparedLookup((db, { account_id, blocked_id }: BlockKey) =>
    db
      .selectFrom("remote_blocks")
      .select("name")
      .where("account_id", "=", account_id)
      .where("blocked_id", "=", blocked_id),
  ),
  delete: (tx: Db, { account_id, blocked_id }: BlockKey): Done =>
    tx
      .deleteFrom("remote_blocks")
      .where("account_id", "=", account_id)
      .where("blocked_id", "=", blocked_id)
      .execute(),
  of: (db: Db, accountId: string): Promise<{ id: string; name: string }[]> =>
    db
      .selectFrom("remote_blocks")
      .select(["blocked_id as id", "name"])
      .where("account_id", "=", accountId)
      .orderBy("name")
      .execute(),
  addHolder: preparedWrite((tx, { address_id, holder_id }: Row<"remote_holders">) =>
    tx
      .insertInto("remote_holders")
      .values({ address_id, holder_id })
      .onConflict((conflict) => conflict.doNothing()),
  ),
};
