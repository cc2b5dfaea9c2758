import { type CardState, nameKey } from "@mcp-cards/mailbox-protocol";
import {
  type Expression,
  type Insertable,
  type InsertObject,
  type RawBuilder,
  type SelectQueryBuilder,
  sql,
  type Updateable,
} from "kysely";
import { type Lookup, preparedLookup, preparedWrite } from "../storage/prepared.js";
import { changes, type Done } from "../storage/queries.js";
import type { Db, Row, Tables } from "../storage/schema.js";

type Envelope = Row<"envelopes">;
type Delivery = Row<"deliveries">;
/** An envelope with its delivery. */
export type Card = Envelope & Delivery;
type Crossing = "peer" | "peer_address";
type Progress = "transit" | "transit_reason" | "reported_at";
export type NewCard = Omit<Card, "seq" | "envelope_seq" | "is_held" | Crossing | Progress> &
  Partial<Pick<Card, Crossing>>;
export type Address = Row<"addresses">;
export type LiveAddress = Pick<Address, "id" | "account_id">;

export const OPEN: readonly CardState[] = ["unread", "read"];
/** The states in which a card's recipient can see it. */
export const DELIVERED: readonly CardState[] = [...OPEN, "resolved"];

/** Cards that one index holds in order: those that an account got in one state, or else sent. */
export interface Shelf {
  accountId: string;
  state: CardState | "sent";
}

type Cards = SelectQueryBuilder<Tables, "envelopes" | "deliveries", object>;

const cards = (db: Db): Cards =>
  db.selectFrom("envelopes").innerJoin("deliveries", "envelope_seq", "envelopes.seq");

function onShelf(db: Db, { accountId, state }: Shelf, before: number, count: number): Cards {
  const place = state === "sent" ? "seq" : "envelope_seq";
  const own =
    state === "sent"
      ? cards(db).where("sender_id", "=", accountId)
      : cards(db).where("recipient_id", "=", accountId).where("state", "=", state);
  return own.where(place, "<", before).orderBy(place, "desc").limit(count);
}

const seqOf = (tx: Db, id: string): Expression<number> =>
  sql`(${tx.selectFrom("envelopes").select("seq").where("id", "=", id)})`;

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

const insertCrossing = preparedWrite((tx, card: NewCard & Pick<Card, Crossing | "transit">) => {
  const { peer, peer_address, transit } = card;
  return tx
    .insertInto("deliveries")
    .values({ ...deliveryOf(tx, card), peer, peer_address, transit });
});

/** Whether a card that is being stored must now go to another relay. */
export const isLeaving = ({ peer, sender_id, state }: NewCard): boolean =>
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
      await insertCrossing(tx, {
        ...card,
        peer,
        peer_address,
        transit: isLeaving(card) ? "waiting" : null,
      });
    if (json !== undefined) await insertContent(tx, { id: card.id, json });
  },
  byId: preparedLookup((db, { id }: { id: string }) => cards(db).selectAll().where("id", "=", id)),
  byKey: preparedLookup((db, { key }: { key: string }) =>
    cards(db).selectAll().where("idempotency_key", "=", key),
  ),
  at: (db: Db, places: number[]): Promise<Card[]> =>
    cards(db).selectAll().where("seq", "in", places).orderBy("seq", "desc").execute(),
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

  /** The shelves share one statement, so that a card that changes state meanwhile is listed once. */
  async newest(db: Db, shelves: Shelf[], before: number, count: number): Promise<Card[]> {
    const branches = shelves.map((shelf) =>
      db.selectFrom(onShelf(db, shelf, before, count).selectAll().as("branch")).selectAll(),
    );
    const found = await branches.reduce((all, branch) => all.unionAll(branch)).execute();
    return found.sort((one, other) => other.seq - one.seq).slice(0, count);
  },
  async placesOn(db: Db, shelf: Shelf): Promise<number[]> {
    const found = await onShelf(db, shelf, Number.MAX_SAFE_INTEGER, 0)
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
  async deleteResolved(tx: Db, places: number[], cutoff: number): Promise<number> {
    const still = tx
      .selectFrom("deliveries")
      .select("envelope_seq")
      .where("envelope_seq", "in", places)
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

export type StateChange = Pick<Delivery, "state"> &
  Partial<Pick<Delivery, "read_at" | "closed_at" | "recipient_name" | "peer_address" | Progress>>;

/** Deletes an account's mail, but for the cards that a remaining account sent it or got from it. */
export async function deleteMailOf(tx: Db, accountId: string): Promise<void> {
  for (const table of ["addresses", "contacts", "blocks", "inbox_shares"] as const)
    await tx.deleteFrom(table).where("account_id", "=", accountId).execute();
  const deleted = tx.selectFrom("accounts").select("id").where("deleted_at", "is not", null);
  const sent = cards(tx).select("seq").where("sender_id", "=", accountId);
  const received = cards(tx).select("seq").where("recipient_id", "=", accountId);
  // None of these is in the counts of an account that remains.
  for (const unwanted of [
    sent.where((is) =>
      is("state", "not in", DELIVERED)
        .or("recipient_id", "is", null)
        .or("recipient_id", "in", deleted),
    ),
    received.where((is) => is("sender_id", "is", null).or("sender_id", "in", deleted)),
  ])
    await tx.deleteFrom("envelopes").where("seq", "in", unwanted).execute();
  await tx
    .updateTable("deliveries")
    .set({ recipient_label: null })
    .where("envelope_seq", "in", sent)
    .execute();
  await tx
    .updateTable("envelopes")
    .set({ idempotency_key: null })
    .where("sender_id", "=", accountId)
    .execute();
}

export interface CardTerms {
  id: string;
  terms: string;
  size: number;
}

export interface Unindexed extends Pick<Card, "seq" | "sender_name" | "title"> {
  /** Its content, if that is short and was read with it. */
  json?: string | null;
}

export interface Searched extends Pick<Card, "seq"> {
  /** Null if they are long, or not stored yet. Empty if they cannot match. */
  terms: string | null;
  /** What a card that was sent calls its recipient. */
  names?: string;
}

const INLINE_CHARACTERS = 8000;

export const termRows = {
  /** Nothing happens if the card is gone, or was indexed meanwhile. */
  insert: preparedWrite((tx, { id, terms, size }: CardTerms) =>
    tx
      .insertInto("card_terms")
      .columns(["card_seq", "size", "terms"])
      .expression(
        tx
          .selectFrom("card_contents")
          .select(["card_seq", sql`cast(${size} as integer)`.as("size"), sql`${terms}`.as("terms")])
          .where("card_seq", "=", seqOf(tx, id)),
      )
      .onConflict((conflict) => conflict.doNothing()),
  ),
  missing: (db: Db, ids: string[]): Promise<(Unindexed & Pick<Card, "id">)[]> =>
    db
      .selectFrom("envelopes")
      .innerJoin("card_contents", "card_contents.card_seq", "seq")
      .leftJoin("card_terms", "card_terms.card_seq", "seq")
      .select(["seq", "id", "sender_name", "title"])
      .select(
        sql<string | null>`case when octet_length(json) <= ${INLINE_CHARACTERS} then json end`.as(
          "json",
        ),
      )
      .where("id", "in", ids)
      .where("card_terms.card_seq", "is", null)
      .execute(),
  of: preparedLookup((db, { seq }: Pick<Card, "seq">) =>
    db
      .selectFrom("envelopes")
      .leftJoin("card_terms", "card_seq", "seq")
      .select(["seq", "sender_name", "title", "terms"])
      .where("seq", "=", seq),
  ),
  /** A received card can match only if its terms hold `stem`. */
  onShelf(db: Db, shelf: Shelf, stem: string, before: number, count: number): Promise<Searched[]> {
    const termsAs = (wanted: Expression<unknown>): RawBuilder<string | null> =>
      sql`(select ${wanted} from card_terms where card_seq = envelope_seq and size <= ${INLINE_CHARACTERS})`;
    if (shelf.state === "sent") {
      const account = sql`coalesce(recipient_name, (select name from accounts where accounts.id = recipient_id))`;
      const names = sql<string>`${account} || ' ' || coalesce(recipient_label, '')`;
      return onShelf(db, shelf, before, count)
        .select(["seq", termsAs(sql`terms`).as("terms"), names.as("names")])
        .execute();
    }
    const terms = termsAs(sql`case when terms like ${`%${stem}%`} then terms else '' end`);
    return db
      .selectFrom("deliveries")
      .select(["envelope_seq as seq", terms.as("terms")])
      .where("recipient_id", "=", shelf.accountId)
      .where("state", "=", shelf.state)
      .where("envelope_seq", "<", before)
      .orderBy("envelope_seq", "desc")
      .limit(count)
      .execute();
  },
  /** For an index that is empty, as after a restore. */
  async queueAll(tx: Db): Promise<void> {
    await tx.deleteFrom("outbox").where("kind", "=", "index").execute();
    await sql`insert into outbox (kind, subject, run_at) select 'index', id, 0 from envelopes order by seq`.execute(
      tx,
    );
  },
};

/** It is made only while the open cards are fewer than `limit`. */
interface CountChange {
  accountId: string;
  sourceId: string;
  open: number;
  unread: number;
  limit: number;
}

export const countRows = {
  addToInbox: preparedWrite((tx, { accountId, open, unread, limit }: CountChange) =>
    tx
      .updateTable("accounts")
      .set({ open_cards: sql`open_cards + ${open}`, unread_cards: sql`unread_cards + ${unread}` })
      .where("id", "=", accountId)
      .where("open_cards", "<", limit),
  ),
  addToShare: preparedWrite((tx, { accountId, sourceId, open, limit }: CountChange) =>
    tx
      .insertInto("inbox_shares")
      .values({ account_id: accountId, source_id: sourceId, open_cards: open })
      .onConflict((conflict) =>
        conflict
          .columns(["account_id", "source_id"])
          .doUpdateSet({ open_cards: sql`inbox_shares.open_cards + ${open}` })
          .where("inbox_shares.open_cards", "<", limit),
      ),
  ),
};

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
