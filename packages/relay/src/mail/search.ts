import { indexTerms, queryTerms } from "@mcp-cards/core";
import type { CardState } from "@mcp-cards/mailbox-protocol";
import { type RawBuilder, sql } from "kysely";
import type { Db } from "../storage/schema.js";
import type { Store } from "../storage/store.js";
import { type Card, contentOf } from "./cards.js";

// A card has a hundred times more terms than rows, so sending only flags it. It is indexed soon
// after by housekeeping, or by the first search of its inbox.

const MAX_TERMS_PER_CARD = 50_000;
const MAX_QUERY_TERMS = 32;
const CARDS_PER_STEP = 250;
// Every commit rewrites each page that it touched, so someone who is waiting takes longer steps.
const TERMS_PER_STEP = { background: 5000, awaited: 30_000 };

type Indexed = Pick<Card, "seq" | "recipient_id" | "sender_name">;

/** A card's terms as the members of a JSON object, `"term":seq`. */
async function membersOf(db: Db, card: Indexed): Promise<string[]> {
  const { title, body, context, attachments = [] } = await contentOf(db, card);
  const names = attachments.flatMap(({ name, path }) => [name, path]);
  const texts = attachments.map(({ text }) => text);
  const whole = [title, card.sender_name, ...names, body, context, ...texts].join("\n");
  const terms = [...new Set(indexTerms(whole))].slice(0, MAX_TERMS_PER_CARD);
  return terms.map((term) => `${JSON.stringify(term)}:${card.seq}`);
}

/** Any number of rows in one parameter. Both databases list an object's members, repeats too. */
const rowsOf = (members: string[]): RawBuilder<unknown> => sql`json_each(${`{${members.join()}}`})`;

function awaitingIndex(db: Db, accountId: string | undefined): Promise<Indexed[]> {
  const cards = db
    .selectFrom("cards")
    .select(["seq", "recipient_id", "sender_name"])
    // A literal, since a partial index cannot be chosen for a parameter.
    .where("awaits_index", "=", sql.lit(1))
    .orderBy("recipient_id")
    .orderBy("seq")
    .limit(CARDS_PER_STEP);
  return (accountId ? cards.where("recipient_id", "=", accountId) : cards).execute();
}

/** Indexes a few cards, of one inbox or of any. False means that none was waiting. */
export async function indexSome(store: Store, accountId?: string): Promise<boolean> {
  if ((await store.read((db) => awaitingIndex(db, accountId))).length === 0) return false;
  await store.write(async (tx) => {
    let room = accountId ? TERMS_PER_STEP.awaited : TERMS_PER_STEP.background;
    const done: number[] = [];
    const byInbox = new Map<string, string[][]>();
    for (const card of await awaitingIndex(tx, accountId)) {
      const members = await membersOf(tx, card);
      if (!byInbox.get(card.recipient_id)?.push(members)) byInbox.set(card.recipient_id, [members]);
      done.push(card.seq);
      room -= members.length;
      if (room <= 0) break;
    }
    // One statement for many cards, since SQLite copies every page that a statement touches.
    for (const [inbox, cards] of byInbox) {
      await sql`insert into card_terms (account_id, term, card_seq)
        select ${inbox}, key, cast(cast(value as text) as bigint)
        from ${rowsOf(cards.flat())} order by key`.execute(tx);
    }
    if (done.length > 0)
      await tx.updateTable("cards").set({ awaits_index: 0 }).where("seq", "in", done).execute();
  });
  return true;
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

export interface Selection {
  accountId: string;
  states: readonly CardState[];
  before: number;
  count: number;
}

/** The newest cards of one inbox that hold every term of `query`. */
export async function search(store: Store, query: string, wanted: Selection): Promise<Card[]> {
  const { accountId, states, before, count } = wanted;
  // The longest term is likely the rarest, so it leads.
  const [lead, ...others] = [...new Set(queryTerms(query))]
    .sort((one, other) => other.length - one.length)
    .slice(0, MAX_QUERY_TERMS);
  if (lead === undefined) return [];
  // Bounded by what was waiting at the start, so that a flood of mail cannot hold a search for ever.
  for (let steps = await countAwaiting(store, accountId); steps > 0; steps--)
    if (!(await indexSome(store, accountId))) break;
  return store.read((db) => {
    let cards = db
      .selectFrom("card_terms as lead")
      .innerJoin("cards", "cards.seq", "lead.card_seq")
      .selectAll("cards")
      .where("lead.account_id", "=", accountId)
      .where("lead.term", "=", lead)
      .where("lead.card_seq", "<", before)
      .where("state", "in", states);
    for (const term of others) {
      cards = cards.where(({ exists, selectFrom }) =>
        exists(
          selectFrom("card_terms as other")
            .select("other.card_seq")
            .where("other.account_id", "=", accountId)
            .where("other.term", "=", term)
            .whereRef("other.card_seq", "=", "lead.card_seq"),
        ),
      );
    }
    return cards.orderBy("lead.card_seq", "desc").limit(count).execute();
  });
}

async function countAwaiting(store: Store, accountId: string): Promise<number> {
  const { waiting } = await store.read((db) =>
    db
      .selectFrom("cards")
      .select(({ fn }) => fn.countAll().as("waiting"))
      .where("recipient_id", "=", accountId)
      .where("awaits_index", "=", sql.lit(1))
      .executeTakeFirstOrThrow(),
  );
  return Number(waiting);
}
