import type { DeliveryReason } from "@mcp-cards/mailbox-protocol";
import { sql } from "kysely";
import { preparedWrite } from "../../storage/prepared.js";
import type { Done } from "../../storage/queries.js";
import type { Db, Row } from "../../storage/schema.js";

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
  postpone: preparedWrite((tx, { seq, send_at }: Pick<Queued, "seq" | "send_at">) =>
    tx.updateTable("peer_messages").set({ send_at }).where("seq", "=", seq),
  ),
  /** Puts off every card that waits for one address. */
  async postponeAddress(tx: Db, peer: string, addressId: string, send_at: number): Promise<void> {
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
  setReason: (tx: Db, peer: string, reason: DeliveryReason): Done =>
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
