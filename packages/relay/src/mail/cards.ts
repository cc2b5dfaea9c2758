import {
  type CardContent,
  type CardState,
  type CardSummary,
  dueTime,
} from "@mcp-cards/mailbox-protocol";
import type { Caller } from "../accounts/callers.js";
import { ApiError } from "../errors.js";
import { preparedWrite } from "../storage/prepared.js";
import type { Db, Row } from "../storage/schema.js";

export type Card = Row<"cards">;

export const DEFAULT_PAGE_SIZE = 20;
export const OPEN: readonly CardState[] = ["unread", "read"];
/** The states in which a card's recipient can see it. */
export const DELIVERED: readonly CardState[] = [...OPEN, "resolved"];

export const isReceivedBy = (card: Card, { accountId }: Caller): boolean =>
  card.recipient_id === accountId && DELIVERED.includes(card.state);

/** A card that the caller sent or received. Anyone else's looks like one that does not exist. */
export async function visibleCard(db: Db, caller: Caller, id: string): Promise<Card> {
  const card = await db.selectFrom("cards").selectAll().where("id", "=", id).executeTakeFirst();
  const isOwn = card?.sender_id === caller.accountId && card.state !== "discarded";
  if (card && (isOwn || isReceivedBy(card, caller))) return card;
  throw new ApiError("card_not_found");
}

export async function receivedCard(db: Db, caller: Caller, id: string): Promise<Card> {
  const card = await visibleCard(db, caller, id);
  if (isReceivedBy(card, caller)) return card;
  throw new ApiError("card_not_found");
}

type NewCard = Omit<Card, "seq" | "read_at" | "closed_at">;

// The type makes it name every column.
const NEW_COLUMNS = Object.keys({
  id: 1,
  thread_id: 1,
  reply_to: 1,
  address_id: 1,
  recipient_id: 1,
  recipient_label: 1,
  sender_id: 1,
  sender_name: 1,
  token_id: 1,
  source_id: 1,
  idempotency_key: 1,
  digest: 1,
  state: 1,
  hold_reason: 1,
  kind: 1,
  title: 1,
  due: 1,
  may_quote: 1,
  awaits_index: 1,
  sent_at: 1,
} satisfies Record<keyof NewCard, 1>) as (keyof NewCard)[];

const insertRow = preparedWrite((tx, card: NewCard) =>
  tx
    .insertInto("cards")
    .values(Object.fromEntries(NEW_COLUMNS.map((column) => [column, card[column]])) as NewCard),
);

const insertContent = preparedWrite((tx, { id, json }: { id: string; json: string }) =>
  tx
    .insertInto("card_contents")
    .values({ card_seq: tx.selectFrom("cards").select("seq").where("id", "=", id), json }),
);

/** `json` is the card's content. */
export async function insertCard(tx: Db, card: NewCard, json: string): Promise<void> {
  await insertRow(tx, card);
  await insertContent(tx, { id: card.id, json });
}

/** A discarded draft has none, nor has a card that was deleted since it was listed. */
export async function storedContent(
  db: Db,
  { seq }: Pick<Card, "seq">,
): Promise<CardContent | undefined> {
  const found = db.selectFrom("card_contents").select("json").where("card_seq", "=", seq);
  const row = await found.executeTakeFirst();
  return row && (JSON.parse(row.json) as CardContent);
}

export async function contentOf(db: Db, card: Pick<Card, "seq">): Promise<CardContent> {
  const content = await storedContent(db, card);
  if (!content) throw new ApiError("card_not_found");
  return content;
}

export const timeOf = (ms: number): string => new Date(ms).toISOString();

/** What is said of a card in every list. None of it is free text. */
export function factsOf(card: Card): Omit<CardSummary, "title" | "mine"> {
  return {
    id: card.id,
    kind: card.kind,
    state: card.state,
    sent_at: timeOf(card.sent_at),
    due: card.due ?? undefined,
    lapsed: card.due !== null && OPEN.includes(card.state) && dueTime(card.due) < Date.now(),
    reply_to: card.reply_to ?? undefined,
  };
}

/** These hold outside text. */
export async function summariesOf(db: Db, caller: Caller, cards: Card[]): Promise<CardSummary[]> {
  if (cards.length === 0) return [];
  const addresses = await db
    .selectFrom("addresses")
    .select(["id", "label"])
    .where("id", "in", [...new Set(cards.map((card) => card.address_id))])
    .where("account_id", "=", caller.accountId)
    .execute();
  return cards.map((card) => ({
    ...factsOf(card),
    title: card.title,
    from: card.sender_name ?? undefined,
    via: addresses.find(({ id }) => id === card.address_id)?.label,
    mine: card.sender_id === caller.accountId,
  }));
}
