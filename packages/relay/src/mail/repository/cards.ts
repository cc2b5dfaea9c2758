import { type InsertObject, sql } from "kysely";
import { preparedLookup, preparedWrite } from "../../storage/prepared.js";
import type { Done } from "../../storage/queries.js";
import type { Db, Tables } from "../../storage/schema.js";
import {
  type Card,
  type Cards,
  cards,
  DELIVERED,
  type Folder,
  inFolder,
  type NewCard,
  type PeerColumns,
  type StateChange,
  seqOf,
} from "./card-queries.js";

const insertEnvelope = preparedWrite((tx, card: NewCard) => {
  const { id, thread_id, reply_to, sender_id, sender_name, grant_id, idempotency_key } = card;
  const { digest, hold_reason, kind, title, due, may_quote, sent_at } = card;
  const is_held = sql<number>`case when ${card.state} = 'held' then 1 else 0 end`;
  return tx.insertInto("envelopes").values({
    id,
    thread_id,
    reply_to,
    sender_id,
    sender_name,
    grant_id,
    idempotency_key,
    digest,
    hold_reason,
    kind,
    title,
    due,
    may_quote,
    sent_at,
    is_held,
  });
});

function deliveryOf(tx: Db, card: NewCard): InsertObject<Tables, "deliveries"> {
  const { address_id, recipient_id, recipient_name, recipient_label, source_id } = card;
  const { state, read_at, closed_at } = card;
  return {
    envelope_seq: seqOf(tx, card.id),
    address_id,
    recipient_id,
    recipient_name,
    recipient_label,
    source_id,
    state,
    read_at,
    closed_at,
  };
}

const insertDelivery = preparedWrite((tx, card: NewCard) =>
  tx.insertInto("deliveries").values(deliveryOf(tx, card)),
);

const insertRemoteDelivery = preparedWrite(
  (tx, card: NewCard & Pick<Card, PeerColumns | "transit">) => {
    const { peer, peer_address, transit } = card;
    return tx
      .insertInto("deliveries")
      .values({ ...deliveryOf(tx, card), peer, peer_address, transit });
  },
);

/** Whether a card that is being stored must now go to another relay. */
export const isOutgoing = ({ peer, sender_id, state }: NewCard): boolean =>
  Boolean(peer && sender_id) && state === "unread";

const insertContent = preparedWrite((tx, { id, json }: { id: string; json: string }) =>
  tx.insertInto("card_contents").values({ card_seq: seqOf(tx, id), json }),
);

// A literal, since a partial index cannot be chosen for a parameter.
const heldBy = (db: Db, accountId: string): Cards =>
  cards(db).where("sender_id", "=", accountId).where("is_held", "=", sql.lit(1));

/** A thread's delivered cards to which the account is a party. */
const inThread = (db: Db, accountId: string): Cards =>
  cards(db)
    .where("state", "in", DELIVERED)
    .where(sql<boolean>`${accountId} in (sender_id, recipient_id)`);

const repliesIn = (db: Db, accountId: string, threadId: string): Cards =>
  inThread(db, accountId).where("thread_id", "=", threadId).where("reply_to", "is not", null);

const countOf = async (some: Cards): Promise<number> =>
  Number(
    (await some.select(({ fn }) => fn.countAll().as("count")).executeTakeFirstOrThrow()).count,
  );

export const cardRows = {
  /** `json` is the card's content, which a discarded draft lacks. */
  async insert(tx: Db, card: NewCard, json: string | undefined): Promise<void> {
    await insertEnvelope(tx, card);
    const { peer, peer_address = null } = card;
    if (!peer) await insertDelivery(tx, card);
    else
      await insertRemoteDelivery(tx, {
        ...card,
        peer,
        peer_address,
        transit: isOutgoing(card) ? "waiting" : null,
      });
    if (json !== undefined) await insertContent(tx, { id: card.id, json });
  },
  byId: preparedLookup((db, { id }: { id: string }) => cards(db).selectAll().where("id", "=", id)),
  byKey: preparedLookup((db, { key }: { key: string }) =>
    cards(db).selectAll().where("idempotency_key", "=", key),
  ),
  bySeqs: (db: Db, seqs: number[]): Promise<Card[]> =>
    cards(db).selectAll().where("seq", "in", seqs).orderBy("seq", "desc").execute(),
  /** A card that the grant sent without a key, and that still waits to be seen. */
  unseenEqual: preparedLookup((db, wanted: { grantId: string; digest: string; since: number }) =>
    cards(db)
      .selectAll()
      .where("grant_id", "=", wanted.grantId)
      .where("digest", "=", wanted.digest)
      .where("idempotency_key", "is", null)
      .where("sent_at", ">", wanted.since)
      .where("state", "in", ["unread", "held"])
      .where(sql<boolean>`coalesce(transit, '') <> 'failed'`),
  ),
  content: preparedLookup((db, { seq }: Pick<Card, "seq">) =>
    db.selectFrom("card_contents").select("json").where("card_seq", "=", seq),
  ),

  /** The folders share one statement, so that a card that changes state meanwhile is listed once. */
  async newest(db: Db, folders: Folder[], before: number, count: number): Promise<Card[]> {
    const branches = folders.map((folder) =>
      db.selectFrom(inFolder(db, folder, before, count).selectAll().as("branch")).selectAll(),
    );
    const found = await branches.reduce((all, branch) => all.unionAll(branch)).execute();
    return found.sort((one, other) => other.seq - one.seq).slice(0, count);
  },
  async seqsIn(db: Db, folder: Folder): Promise<number[]> {
    const found = await inFolder(db, folder, Number.MAX_SAFE_INTEGER, 0)
      .clearLimit()
      .select("seq")
      .execute();
    return found.map(({ seq }) => seq);
  },
  held: (db: Db, accountId: string): Promise<Card[]> =>
    heldBy(db, accountId).selectAll().orderBy("seq", "desc").execute(),
  async heldIds(db: Db, accountId: string): Promise<string[]> {
    return (await heldBy(db, accountId).select("id").orderBy("seq", "desc").execute()).map(
      ({ id }) => id,
    );
  },

  /** Up to `count` of a thread's cards on one side of a place, oldest first, and how many are there. */
  async beside(
    db: Db,
    accountId: string,
    threadId: string,
    side: "<" | ">",
    place: number,
    count: number,
  ): Promise<{ cards: Card[]; total: number }> {
    const first = await inThread(db, accountId)
      .selectAll()
      .where("id", "=", threadId)
      .where("seq", side, place)
      .execute();
    const replies = repliesIn(db, accountId, threadId).where("seq", side, place);
    const nearest = await replies
      .selectAll()
      .orderBy("seq", side === "<" ? "desc" : "asc")
      .limit(count)
      .execute();
    const found = [...first, ...nearest].sort((one, other) => one.seq - other.seq);
    return {
      cards: side === "<" ? found.slice(-count) : found.slice(0, count),
      total: first.length + (await countOf(replies)),
    };
  },

  async setState(tx: Db, card: Card, values: StateChange): Promise<void> {
    await tx
      .updateTable("deliveries")
      .set(values)
      .where("envelope_seq", "=", card.seq)
      .where("address_id", "=", card.address_id)
      .execute();
    if (card.is_held)
      await tx.updateTable("envelopes").set({ is_held: 0 }).where("seq", "=", card.seq).execute();
  },
  delete: (tx: Db, { seq }: Card): Done =>
    tx.deleteFrom("envelopes").where("seq", "=", seq).execute(),
  deleteContent: (tx: Db, { seq }: Card): Done =>
    tx.deleteFrom("card_contents").where("card_seq", "=", seq).execute(),
  clearTitle: (tx: Db, { seq }: Card): Done =>
    tx.updateTable("envelopes").set({ title: "" }).where("seq", "=", seq).execute(),

  async resolvedBefore(
    db: Db,
    accountId: string | null,
    cutoff: number,
    after: number,
    count: number,
  ): Promise<number[]> {
    const found = await db
      .selectFrom("deliveries")
      .select("envelope_seq")
      .where("recipient_id", accountId ? "=" : "is", accountId)
      .where("state", "=", "resolved")
      .where("envelope_seq", ">", after)
      .where("closed_at", "<", cutoff)
      .orderBy("envelope_seq")
      .limit(count)
      .execute();
    return found.map(({ envelope_seq }) => envelope_seq);
  },
  /** It looks again, since a card may have been reopened. A resolved card is in no count. */
  async deleteResolved(tx: Db, seqs: number[], cutoff: number): Promise<number> {
    const still = tx
      .selectFrom("deliveries")
      .select("envelope_seq")
      .where("envelope_seq", "in", seqs)
      .where("state", "=", "resolved")
      .where("closed_at", "<", cutoff);
    return Number(
      (await tx.deleteFrom("envelopes").where("seq", "in", still).executeTakeFirst())
        .numDeletedRows,
    );
  },

  /** Who gets each of these cards, of those that the account sent. */
  recipients: (
    db: Db,
    accountId: string,
    ids: string[],
  ): Promise<
    (Pick<Card, "id" | "recipient_id" | "recipient_label"> & {
      account: string;
      deleted_at: number | null;
    })[]
  > =>
    cards(db)
      .leftJoin("accounts", "accounts.id", "recipient_id")
      .select([
        "envelopes.id",
        "recipient_id",
        "recipient_label",
        "deleted_at",
        sql<string>`coalesce(name, recipient_name)`.as("account"),
      ])
      .where("envelopes.id", "in", ids)
      .where(sql<boolean>`coalesce(sender_id, '') = ${accountId}`)
      .execute(),
};
