import { indexTerms } from "@mcp-cards/core";
import { type RawBuilder, sql } from "kysely";
import type { Db } from "../storage/schema.js";
import type { Store } from "../storage/store.js";
import { type Card, contentOf, DELIVERED } from "./cards.js";

// A card has a hundred times more terms than rows, so sending only flags it. It is indexed soon
// after by housekeeping, or by the first search of its inbox.

const MAX_TERMS_PER_CARD = 50_000;
const CARDS_PER_STEP = 250;
const QUEUE_LOOKAHEAD = 2000;
// Every commit rewrites each page that it touched, so someone who is waiting takes longer steps.
const TERMS_PER_STEP = { background: 5000, awaited: 30_000 };

/** A card's terms as the members of a JSON object, `"term":seq`. */
async function membersOf(db: Db, card: Pick<Card, "seq" | "sender_name">): Promise<string[]> {
  const { title, body, context, attachments = [] } = await contentOf(db, card);
  const names = attachments.flatMap(({ name, path }) => [name, path]);
  const texts = attachments.map(({ text }) => text);
  const whole = [title, card.sender_name, ...names, body, context, ...texts].join("\n");
  const terms = [...new Set(indexTerms(whole))].slice(0, MAX_TERMS_PER_CARD);
  return terms.map((term) => `${JSON.stringify(term)}:${card.seq}`);
}

/** Any number of rows in one parameter. Both databases list an object's members, repeats too. */
const rowsOf = (members: string[]): RawBuilder<unknown> => sql`json_each(${`{${members.join()}}`})`;

function oldestAwaiting(db: Db, count: number): Promise<Pick<Card, "seq" | "recipient_id">[]> {
  return (
    db
      .selectFrom("cards")
      .select(["seq", "recipient_id"])
      // A literal, since a partial index cannot be chosen for a parameter.
      .where("awaits_index", "=", sql.lit(1))
      .orderBy("seq")
      .limit(count)
      .execute()
  );
}

/** Indexes a few cards of the inbox that has waited longest. False means that none was waiting. */
export async function indexSome(store: Store): Promise<boolean> {
  const queue = await store.read((db) => oldestAwaiting(db, QUEUE_LOOKAHEAD));
  const inbox = queue[0]?.recipient_id;
  if (inbox === undefined) return false;
  const places = queue.filter((card) => card.recipient_id === inbox).map(({ seq }) => seq);
  await store.write((tx) => indexFirst(tx, inbox, places, TERMS_PER_STEP.background));
  return true;
}

/** Indexes what awaits it in one inbox now, so that a flood of mail cannot hold a search for ever. */
export async function indexInbox(store: Store, inbox: string): Promise<void> {
  let places = await store.read((db) => awaitingIn(db, inbox));
  while (places.length > 0)
    places = await store.write((tx) => indexFirst(tx, inbox, places, TERMS_PER_STEP.awaited));
}

// Reads the inbox and not the queue, which may be long with other people's cards.
async function awaitingIn(db: Db, inbox: string): Promise<number[]> {
  const [oldest] = await oldestAwaiting(db, 1);
  if (!oldest) return [];
  const cards = await db
    .selectFrom("cards")
    .select("seq")
    .where("recipient_id", "=", inbox)
    .where("state", "in", DELIVERED)
    .where("seq", ">=", oldest.seq)
    .where("awaits_index", "<>", 0)
    .execute();
  return cards.map(({ seq }) => seq);
}

/** Indexes cards at `places` until it has written `maxTerms`, and returns the places that are left. */
async function indexFirst(
  tx: Db,
  inbox: string,
  places: number[],
  maxTerms: number,
): Promise<number[]> {
  const cards = await tx
    .selectFrom("cards")
    .select(["seq", "sender_name"])
    .where("seq", "in", places.slice(0, CARDS_PER_STEP))
    .where("awaits_index", "<>", 0)
    .execute();
  const members: string[][] = [];
  let terms = 0;
  for (const card of cards) {
    const own = await membersOf(tx, card);
    members.push(own);
    terms += own.length;
    if (terms >= maxTerms) break;
  }
  const left = cards.map(({ seq }) => seq);
  const done = left.splice(0, members.length);
  if (done.length > 0) {
    // One statement for many cards, since SQLite copies every page that a statement touches.
    await sql`insert into card_terms (account_id, term, card_seq)
      select ${inbox}, key, cast(cast(value as text) as bigint)
      from ${rowsOf(members.flat())} order by key`.execute(tx);
    await tx.updateTable("cards").set({ awaits_index: 0 }).where("seq", "in", done).execute();
  }
  return left.concat(places.slice(CARDS_PER_STEP));
}

/** Call it before a delivered card is withdrawn or deleted. */
export async function unindex(tx: Db, card: Card): Promise<void> {
  if (card.awaits_index) return;
  await tx
    .deleteFrom("card_terms")
    .where("account_id", "=", card.recipient_id)
    .where("term", "in", sql<string>`(select key from ${rowsOf(await membersOf(tx, card))})`)
    .where("card_seq", "=", card.seq)
    .execute();
}
