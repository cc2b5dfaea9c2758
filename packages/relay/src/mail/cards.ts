import {
  type CardContent,
  type CardSummary,
  dueTime,
  relayName,
} from "@mcp-cards/mailbox-protocol";
import { ApiError } from "../errors.js";
import type { Caller } from "../identity/callers.js";
import type { Db } from "../storage/schema.js";
import { senderShown } from "./names.js";
import { addressRows, type Card, cardRows, DELIVERED, OPEN } from "./repository.js";

export const DEFAULT_PAGE_SIZE = 20;

export const isReceivedBy = (card: Card, { accountId }: Caller): boolean =>
  card.recipient_id === accountId && DELIVERED.includes(card.state);

export const isVisibleTo = (card: Card, caller: Caller): boolean =>
  (card.sender_id === caller.accountId && card.state !== "discarded") || isReceivedBy(card, caller);

/** A card that the caller sent or received. Anyone else's looks like one that does not exist. */
export async function visibleCard(db: Db, caller: Caller, id: string): Promise<Card> {
  const card = await cardRows.byId(db, { id });
  if (card && isVisibleTo(card, caller)) return card;
  throw new ApiError("card_not_found");
}

export async function receivedCard(db: Db, caller: Caller, id: string): Promise<Card> {
  const card = await visibleCard(db, caller, id);
  if (isReceivedBy(card, caller)) return card;
  throw new ApiError("card_not_found");
}

/** A discarded draft has none, nor has a card that was deleted since it was listed. */
export async function storedContent(
  db: Db,
  { seq }: Pick<Card, "seq">,
): Promise<CardContent | undefined> {
  const row = await cardRows.content(db, { seq });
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
    lapsed:
      card.due !== null &&
      OPEN.includes(card.state) &&
      card.transit !== "failed" &&
      dueTime(card.due) < Date.now(),
    reply_to: card.reply_to ?? undefined,
    delivery: card.transit ?? undefined,
    reason: card.transit_reason ?? undefined,
  };
}

/** These hold outside text. */
export async function summariesOf(db: Db, caller: Caller, cards: Card[]): Promise<CardSummary[]> {
  if (cards.length === 0) return [];
  const addresses = await addressRows.labels(db, caller.accountId, [
    ...new Set(cards.map((card) => card.address_id)),
  ]);
  return cards.map((card) => ({
    ...factsOf(card),
    title: card.title,
    from: senderShown(card),
    relay: card.peer && !card.sender_id ? relayName(card.peer) : undefined,
    via: addresses.find(({ id }) => id === card.address_id)?.label,
    mine: card.sender_id === caller.accountId,
  }));
}
