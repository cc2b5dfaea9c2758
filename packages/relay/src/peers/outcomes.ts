import type { DeliveryReason } from "@mcp-cards/mailbox-protocol";
import { type Card, cardRows, queueRows } from "../mail/repository.js";
import { moveCard } from "../mail/storing.js";
import { learnOwner, markDelivered, markFailed, markPickedUp } from "../mail/transit.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import type { Item, Outcome } from "./outgoing.js";
import { peerLock } from "./wire.js";

const MAX_WAIT_SECONDS = 3600;
/** Any other code is shown only as a refusal. */
const PEER_REASONS: DeliveryReason[] = [
  "address_refused",
  "reply_refused",
  "inbox_full",
  "card_too_large",
];

export type ItemOutcome = Pick<Item, "queued" | "type"> & { outcome: Outcome };

/** Records what came of a batch. If the process dies first, the batch is sent again. */
export async function recordOutcomes(
  { store }: Relay,
  peer: string,
  all: ItemOutcome[],
): Promise<void> {
  if (all.length === 0) return;
  const accounts = all.map(({ queued }) => queued.account_id);
  await store.write({ accounts, names: [peerLock(peer)] }, async (tx) => {
    // Read again, since one may have been withdrawn, reported on or deleted meanwhile.
    const cards = await cardRows.bySeqs(
      tx,
      all.map(({ queued }) => queued.card_seq),
    );
    const slowed = new Set<string>();
    for (const one of all) {
      const card = cards.find(({ seq }) => seq === one.queued.card_seq);
      if (card) await recordOutcome(tx, card, one, slowed);
    }
  });
}

function reasonOf(outcome: Outcome): DeliveryReason {
  if (outcome.status === "failed") return outcome.reason;
  return PEER_REASONS.find((known) => "code" in outcome && known === outcome.code) ?? "refused";
}

/** `slowed` has the addresses whose cards were all put off in this write. */
async function recordOutcome(
  tx: Db,
  card: Card,
  { queued, type, outcome }: ItemOutcome,
  slowed: Set<string>,
): Promise<void> {
  const { state, transit } = card;
  if (outcome.status === "later") {
    const seconds = Math.min(Math.max(1, Math.ceil(outcome.seconds)), MAX_WAIT_SECONDS);
    const send_at = Date.now() + seconds * 1000;
    // The cards behind it would get the same answer, and should not overtake it.
    if (type === "card" && !slowed.has(card.address_id))
      await queueRows.postponeAddress(tx, queued.peer, card.address_id, send_at);
    if (type === "card") slowed.add(card.address_id);
    else await queueRows.postpone(tx, { seq: queued.seq, send_at });
    return;
  }
  // The card stays queued, and goes once its owner is known not to be blocked.
  if (type === "lookup" && outcome.status === "ok" && outcome.name)
    return void (await learnOwner(tx, card, outcome.name));

  if (queued.type === "card" && type === "card" && outcome.status === "ok")
    return void (await markDelivered(tx, card, outcome.name));
  await queueRows.delete(tx, queued);
  if (queued.type === "card" && transit === "waiting")
    await markFailed(tx, card, reasonOf(outcome));
  if (queued.type !== "withdraw" || transit !== "withdrawing") return;
  if (outcome.status === "refused" && outcome.code === "already_read")
    await markPickedUp(tx, card, { state: "read", read_at: null, reported_at: card.reported_at });
  else if (outcome.status === "ok")
    await moveCard(tx, card, { state, transit: null, transit_reason: null });
  else await moveCard(tx, card, { state, transit_reason: reasonOf(outcome) });
}
