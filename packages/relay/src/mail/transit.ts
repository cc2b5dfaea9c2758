import type { DeliveryReason } from "@mcp-cards/mailbox-protocol";
import { ApiError } from "../errors.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { isUnnamed, remoteName } from "./names.js";
import type { Card } from "./repository.js";
import { ownerRows, queueRows } from "./repository.js";
import { moveCard, queueForPeer } from "./storing.js";

// What becomes of a card that was sent to another relay. Each of these needs its sender's lock.

/** An account may have as many cards waiting as an inbox may hold. */
export async function requireRoomToWait(
  { settings }: Relay,
  tx: Db,
  accountId: string,
): Promise<void> {
  if (settings.inboxLimit && (await queueRows.count(tx, accountId, "card")) >= settings.inboxLimit)
    throw new ApiError("too_many_waiting");
}

/** Remembers whose address the card was sent to, as its peer names them. */
export async function learnOwner(
  tx: Db,
  card: Card,
  name: string | undefined,
): Promise<string | null> {
  const { peer, sender_id, address_id } = card;
  if (!name || !peer || !sender_id) return card.recipient_name;
  const owner = remoteName(peer, name);
  await ownerRows.set(tx, { account_id: sender_id, address_id, name: owner });
  return owner;
}

/** The peer has the card, for the person whom it calls `name`. */
export async function markDelivered(tx: Db, card: Card, name: string | undefined): Promise<Card> {
  const isNamed = !isUnnamed(card.recipient_name ?? "");
  if (card.transit === "delivered" && isNamed) return card;
  // A thread is between the same two people throughout.
  const recipient_name = await learnOwner(tx, card, card.reply_to && isNamed ? undefined : name);
  if (card.state === "withdrawn") return moveCard(tx, card, { state: card.state, recipient_name });
  await queueRows.deleteOfCard(tx, card);
  return moveCard(tx, card, {
    state: card.state,
    recipient_name,
    transit: "delivered",
    transit_reason: null,
    peer_address: null,
  });
}

export async function markFailed(tx: Db, card: Card, reason: DeliveryReason): Promise<void> {
  await queueRows.deleteOfCard(tx, card);
  await moveCard(tx, card, {
    state: card.state,
    transit: "failed",
    transit_reason: reason,
    peer_address: null,
  });
}

/** The card is sent no more. Its peer is told even so, since a try may have reached it unanswered. */
export async function beginWithdrawal(tx: Db, card: Card): Promise<void> {
  await queueRows.deleteOfCard(tx, card);
  await moveCard(tx, card, {
    state: "withdrawn",
    closed_at: Date.now(),
    transit: "withdrawing",
    transit_reason: null,
    peer_address: null,
  });
  await queueForPeer(tx, card, "withdraw");
}

/** The recipient has picked the card up or resolved it, which also defeats a withdrawal. */
export async function markPickedUp(
  tx: Db,
  card: Card,
  report: { state: "read" | "resolved" } & Pick<Card, "read_at" | "reported_at">,
): Promise<void> {
  await queueRows.deleteOfCard(tx, card);
  const isStillResolved = report.state === "resolved" && card.state === "resolved";
  await moveCard(tx, card, {
    ...report,
    closed_at: isStillResolved ? card.closed_at : report.state === "resolved" ? Date.now() : null,
    transit: "delivered",
    transit_reason: null,
  });
}
