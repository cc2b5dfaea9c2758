import type { CardState } from "@mcp-cards/mailbox-protocol";
import { ApiError } from "../errors.js";
import { publish } from "../outbox/events.js";
import type { Db } from "../storage/schema.js";
import type { FindLocks } from "../storage/store.js";
import {
  type Card,
  cardRows,
  countRows,
  DELIVERED,
  isOutgoing,
  type NewCard,
  OPEN,
  type Queued,
  queueRows,
  type StateChange,
} from "./repository.js";

// Counts are kept, not computed, so that neither a send nor "anything new?" reads the inbox. So a
// card is stored, and changes state, only through this file.

const SHARES_IN_INBOX = 10;
const NO_LIMIT = 2 ** 31 - 1;

async function count(
  tx: Db,
  { recipient_id, source_id }: NewCard,
  from: CardState,
  to: CardState,
  inboxLimit = 0,
): Promise<void> {
  const open = Number(OPEN.includes(to)) - Number(OPEN.includes(from));
  const unread = Number(to === "unread") - Number(from === "unread");
  if (!recipient_id || (open === 0 && unread === 0)) return;
  const change = {
    accountId: recipient_id,
    sourceId: source_id,
    open,
    unread,
    limit: inboxLimit || NO_LIMIT,
  };
  const shareLimit = Math.ceil(inboxLimit / SHARES_IN_INBOX) || NO_LIMIT;
  if (
    !(await countRows.addToInbox(tx, change)) ||
    !(await countRows.addToShare(tx, { ...change, limit: shareLimit }))
  )
    throw new ApiError("inbox_full");
}

/** Queues a message about the card for the other party's relay, if they are on another. */
export async function queueForPeer(tx: Db, card: NewCard, type: Queued["type"]): Promise<void> {
  const { id: cardId, peer, sender_id, recipient_id } = card;
  const account_id = sender_id ?? recipient_id;
  if (!peer || !account_id) return;
  await queueRows.insert(tx, { peer, type, account_id, cardId, created_at: Date.now() });
  await publish(tx, { type: "message_queued", peer });
}

/** Stores an envelope, its delivery and their events, unless the inbox or its source's share is full. */
export async function insertCard(
  tx: Db,
  card: NewCard,
  json: string | undefined,
  inboxLimit = 0,
): Promise<void> {
  await count(tx, card, "held", card.state, inboxLimit);
  await cardRows.insert(tx, card, json);
  await publish(tx, { type: "card_stored", cardId: card.id });
  if (card.recipient_id && card.state === "unread")
    await publish(tx, { type: "card_delivered", recipientId: card.recipient_id });
  if (card.sender_id && card.state === "held")
    await publish(tx, { type: "draft_held", senderId: card.sender_id });
  if (isOutgoing(card)) await queueForPeer(tx, card, "card");
}

/** `card` must have been read in this write, under its recipient's lock, or its sender's if only they are here. */
export async function moveCard(tx: Db, card: Card, change: StateChange): Promise<Card> {
  await cardRows.setState(tx, card, change);
  await count(tx, card, card.state, change.state);
  if (card.peer && card.recipient_id && DELIVERED.includes(change.state))
    await queueForPeer(tx, card, "state");
  return { ...card, ...change };
}

/** Takes a card out of its inbox. If it came from a peer, nobody here can see it again, so its text goes. */
export async function markWithdrawn(tx: Db, card: Card): Promise<void> {
  await moveCard(tx, card, { state: "withdrawn", closed_at: Date.now() });
  if (card.sender_id) return;
  await cardRows.deleteContent(tx, card);
  await cardRows.clearTitle(tx, card);
}

/** The locks of a card's two parties. */
export const partiesOf =
  (id: string): FindLocks =>
  async (db) => {
    const card = await cardRows.byId(db, { id });
    return { accounts: [card?.sender_id, card?.recipient_id] };
  };
