import type { DeliveryReason } from "@mcp-cards/mailbox-protocol";
import { sql } from "kysely";
import { preparedLookup, preparedWrite } from "../storage/prepared.js";
import { changes, type Done } from "../storage/queries.js";
import type { Db, Row } from "../storage/schema.js";

export type Queued = Row<"peer_messages">;

type NewMessage = Pick<Queued, "peer" | "type" | "account_id" | "created_at"> & { cardId: string };

export const queueRows = {
  insert: preparedWrite((tx, { peer, type, account_id, created_at, cardId }: NewMessage) =>
    tx.insertInto("peer_messages").values({
      peer,
      type,
      account_id,
      created_at,
      send_at: created_at,
      card_seq: tx.selectFrom("envelopes").select("seq").where("id", "=", cardId),
    }),
  ),
  /** Oldest first. */
  due: (db: Db, peer: string, count: number): Promise<Queued[]> =>
    db
      .selectFrom("peer_messages")
      .selectAll()
      .where("peer", "=", peer)
      .where("send_at", "<=", Date.now())
      .orderBy("seq")
      .limit(count)
      .execute(),
  async nextSendAt(db: Db, peer: string): Promise<number | undefined> {
    const next = db.selectFrom("peer_messages").select("send_at").where("peer", "=", peer);
    return (await next.orderBy("send_at").limit(1).executeTakeFirst())?.send_at;
  },
  async peers(db: Db): Promise<string[]> {
    const rows = await db.selectFrom("peer_messages").select("peer").distinct().execute();
    return rows.map(({ peer }) => peer);
  },
  async count(db: Db, accountId: string, ...types: Queued["type"][]): Promise<number> {
    const { count } = await db
      .selectFrom("peer_messages")
      .select(({ fn }) => fn.countAll().as("count"))
      .where("account_id", "=", accountId)
      .where("type", "in", types)
      .executeTakeFirstOrThrow();
    return Number(count);
  },
  putOff: preparedWrite((tx, { seq, send_at }: Pick<Queued, "seq" | "send_at">) =>
    tx.updateTable("peer_messages").set({ send_at }).where("seq", "=", seq),
  ),
  /** Puts off every card that waits for one address. */
  async slowDown(tx: Db, peer: string, addressId: string, send_at: number): Promise<void> {
    const alike = tx
      .selectFrom("peer_messages")
      .innerJoin("deliveries", "envelope_seq", "card_seq")
      .select("card_seq")
      .where("peer_messages.peer", "=", peer)
      .where("type", "=", "card")
      .where("address_id", "=", addressId);
    await tx.updateTable("peer_messages").set({ send_at }).where("card_seq", "in", alike).execute();
    await tx
      .updateTable("deliveries")
      .set({ transit_reason: "rate_limited" })
      .where("envelope_seq", "in", alike)
      .execute();
  },
  delete: preparedWrite((tx, { seq }: Pick<Queued, "seq">) =>
    tx.deleteFrom("peer_messages").where("seq", "=", seq),
  ),
  deleteOfCard: preparedWrite((tx, { seq }: { seq: number }) =>
    tx.deleteFrom("peer_messages").where("card_seq", "=", seq),
  ),
  /** Says on each card that waits for the peer why it does. */
  explain: (tx: Db, peer: string, reason: DeliveryReason): Done =>
    tx
      .updateTable("deliveries")
      .set({ transit_reason: reason })
      .where(
        "envelope_seq",
        "in",
        tx.selectFrom("peer_messages").select("card_seq").where("peer", "=", peer),
      )
      .where("transit", "in", ["waiting", "withdrawing"])
      .where(sql<boolean>`coalesce(transit_reason, '') <> ${reason}`)
      .execute(),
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

/** Call it while the account still has its addresses. */
export async function deleteRemoteOf(tx: Db, accountId: string): Promise<void> {
  const own = tx.selectFrom("addresses").select("id").where("account_id", "=", accountId);
  await tx.deleteFrom("remote_holders").where("address_id", "in", own).execute();
  for (const table of ["remote_owners", "remote_blocks"] as const)
    await tx.deleteFrom(table).where("account_id", "=", accountId).execute();
}
