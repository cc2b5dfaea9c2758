import { indexTerms } from "@mcp-cards/core";
import type { CardContent } from "@mcp-cards/mailbox-protocol";
import { type RawBuilder, sql } from "kysely";
import type { Db } from "../storage/schema.js";
import type { Store } from "../storage/store.js";
import { type Card, contentOf, DELIVERED, storedContent } from "./cards.js";

// A card has a hundred times more terms than rows, so sending only flags it. It is indexed soon
// after by housekeeping, or by the first search of its inbox.

const CARDS_PER_STEP = 250;
const QUEUE_LOOKAHEAD = 2000;
// Every commit rewrites each page that it touched, so someone who is waiting takes longer steps.
const TERMS_PER_STEP = { background: 5000, awaited: 30_000 };
const TERMS_PER_WRITE = 40_000;
const TERMS_PER_DELETE = 2000;

function termsOf(card: Pick<Card, "sender_name">, content: CardContent): string[] {
  const { title, body, context, attachments = [] } = content;
  const names = attachments.flatMap(({ name, path }) => [name, path]);
  const texts = attachments.map(({ text }) => text);
  const whole = [title, card.sender_name, ...names, body, context, ...texts].join("\n");
  return [...new Set(indexTerms(whole))];
}

/** Any number of `"term":seq` in one parameter. Both databases list an object's members, repeats too. */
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
  await inTurn(store, () => indexFirst(store, inbox, places, TERMS_PER_STEP.background));
  return true;
}

/** Indexes what awaits it in one inbox now, so that a flood of mail cannot hold a search for ever. */
export async function indexInbox(store: Store, inbox: string): Promise<void> {
  let places = await store.read((db) => awaitingIn(db, inbox));
  while (places.length > 0)
    places = await inTurn(store, () => indexFirst(store, inbox, places, TERMS_PER_STEP.awaited));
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

const lastSteps = new WeakMap<Store, Promise<unknown>>();

/** One step at a time, so that many searches of one inbox do not each split the same cards. */
function inTurn<T>(store: Store, step: () => Promise<T>): Promise<T> {
  const taken = (lastSteps.get(store) ?? Promise.resolve()).then(step, step);
  lastSteps.set(store, taken);
  return taken;
}

type Awaiting = Pick<Card, "seq" | "id" | "sender_name">;

const awaitingAt = (db: Db, places: number[]): Promise<Awaiting[]> =>
  db
    .selectFrom("cards")
    .select(["seq", "id", "sender_name"])
    .where("seq", "in", places)
    .where("awaits_index", "<>", 0)
    .execute();

/** Indexes cards at `places` until it has found `maxTerms`, and returns the places that are left. */
async function indexFirst(
  store: Store,
  inbox: string,
  places: number[],
  maxTerms: number,
): Promise<number[]> {
  const cards = await store.read((db) => awaitingAt(db, places.slice(0, CARDS_PER_STEP)));
  const taken: Awaiting[] = [];
  const members: string[][] = [];
  let terms = 0;
  for (const card of cards) {
    const content = await store.read((db) => storedContent(db, card));
    const own = content ? termsOf(card, content) : [];
    taken.push(card);
    members.push(own.map((term) => `${JSON.stringify(term)}:${card.seq}`));
    terms += own.length;
    if (terms >= maxTerms) break;
  }
  const isDone = taken.length === 0 || (await writeTerms(store, inbox, taken, members.flat()));
  const left = cards.slice(isDone ? taken.length : 0).map(({ seq }) => seq);
  return left.concat(places.slice(CARDS_PER_STEP));
}

/**
 * In several writes if they are many, so that a large card holds up nobody's mail. False means that
 * one of the cards was withdrawn, deleted or indexed elsewhere meanwhile.
 */
async function writeTerms(
  store: Store,
  inbox: string,
  cards: Awaiting[],
  members: string[],
): Promise<boolean> {
  const places = cards.map(({ seq }) => seq);
  const ids = new Set(cards.map(({ id }) => id));
  for (let start = 0; ; start += TERMS_PER_WRITE) {
    const isLast = start + TERMS_PER_WRITE >= members.length;
    const isWritten = await store.write(async (tx) => {
      const still = (await awaitingAt(tx, places)).filter(({ id }) => ids.has(id));
      if (still.length < cards.length) return false;
      // One statement for many cards, since SQLite copies every page that a statement touches.
      await sql`insert into card_terms (account_id, term, card_seq)
        select ${inbox}, key, cast(cast(value as text) as bigint)
        from ${rowsOf(members.slice(start, start + TERMS_PER_WRITE))} where true order by key
        on conflict do nothing`.execute(tx);
      if (isLast)
        await tx.updateTable("cards").set({ awaits_index: 0 }).where("seq", "in", places).execute();
      return true;
    });
    if (isLast || !isWritten) return isWritten;
  }
}

/** For an index that is empty, as after a restore. A deleted account's inbox has none. */
export async function queueForIndex(tx: Db): Promise<void> {
  const remaining = tx.selectFrom("accounts").select("id").where("deleted_at", "is", null);
  await tx
    .updateTable("cards")
    .set({ awaits_index: 1 })
    .where("awaits_index", "=", 0)
    .where("state", "in", DELIVERED)
    .where("recipient_id", "in", remaining)
    .execute();
}

/** Call it before a delivered card is withdrawn or deleted. One that waits may be partly indexed. */
export async function unindex(tx: Db, card: Card): Promise<void> {
  const terms = termsOf(card, await contentOf(tx, card));
  // Lists and not a join, for which PostgreSQL may choose a plan that takes quadratic time.
  for (let start = 0; start < terms.length; start += TERMS_PER_DELETE) {
    await tx
      .deleteFrom("card_terms")
      .where("account_id", "=", card.recipient_id)
      .where("term", "in", terms.slice(start, start + TERMS_PER_DELETE))
      .where("card_seq", "=", card.seq)
      .execute();
  }
}
