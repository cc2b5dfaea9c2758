import { type DeliveryReason, relayName } from "@mcp-cards/mailbox-protocol";
import { accountRows } from "../identity/repository.js";
import { storedContent, timeOf } from "../mail/cards.js";
import { remoteId } from "../mail/names.js";
import {
  type Card,
  cardRows,
  ownerRows,
  type Queued,
  queueRows,
  remoteBlockRows,
} from "../mail/repository.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { GIVE_UP_MS, idInArrivalKey, type Message, type Result } from "./wire.js";

// With one more card of the largest size, a request is still well under the limit on a body.
const ENOUGH_CHARACTERS = 512 * 1024;

/** What a peer answered, or what this relay decided without it. */
export type Outcome = Result | { status: "failed"; reason: DeliveryReason };

/** A queued message, as the JSON to send or as why it is not sent. */
export type Item = { queued: Queued } & (
  | { type: Message["type"]; json: string; outcome?: undefined }
  | { type?: undefined; json?: undefined; outcome: Outcome }
);

export const failed = (reason: DeliveryReason): Outcome => ({ status: "failed", reason });

interface Author {
  name: string;
  isActive: boolean;
  /** Those whom they have blocked on the peer. */
  blocked: Set<string>;
}

/** Up to `count` of the messages that are due for a peer, oldest first. */
export async function compose(relay: Relay, db: Db, peer: string, count: number): Promise<Item[]> {
  const due = await queueRows.due(db, peer, count);
  if (due.length === 0) return [];
  const cards = await cardRows.bySeqs(
    db,
    due.map(({ card_seq }) => card_seq),
  );
  const authors = new Map<string, Author>();
  const items: Item[] = [];
  let characters = 0;
  for (const queued of due) {
    const card = cards.find(({ seq }) => seq === queued.card_seq);
    if (!card) continue;
    const author = authors.get(queued.account_id) ?? (await authorOf(db, queued));
    authors.set(queued.account_id, author);
    const message = await messageFor(relay, db, queued, card, author);
    if ("status" in message) {
      items.push({ queued, outcome: message });
      continue;
    }
    const json = JSON.stringify(message);
    items.push({ queued, type: message.type, json });
    characters += json.length;
    if (characters >= ENOUGH_CHARACTERS) break;
  }
  return items;
}

async function authorOf(db: Db, { account_id, peer }: Queued): Promise<Author> {
  const account = await accountRows.byId(db, account_id);
  const blocks = await remoteBlockRows.of(db, account_id);
  const there = blocks.filter(({ name }) => name.endsWith(`@${relayName(peer)}`));
  return {
    name: account?.name ?? "",
    isActive: account?.disabled_at === null,
    blocked: new Set(there.map(({ id }) => id)),
  };
}

async function messageFor(
  relay: Relay,
  db: Db,
  queued: Queued,
  card: Card,
  author: Author,
): Promise<Message | Outcome> {
  if (Date.now() >= queued.created_at + GIVE_UP_MS) return failed("expired");
  if (queued.type === "withdraw") return { type: "withdraw", id: card.id };
  if (queued.type === "card") return cardMessage(relay, db, queued, card, author);
  return {
    type: "state",
    id: idInArrivalKey(card.idempotency_key ?? ""),
    by: author.name,
    state: card.state === "resolved" ? "resolved" : "read",
    read_at: card.read_at === null ? undefined : timeOf(card.read_at),
    at: timeOf(Date.now()),
  };
}

async function cardMessage(
  { origin }: Relay,
  db: Db,
  { peer, account_id }: Queued,
  card: Card,
  { name: from, isActive, blocked }: Author,
): Promise<Message | Outcome> {
  if (!isActive) return failed("account_disabled");
  const parent = card.reply_to ? await cardRows.byId(db, { id: card.reply_to }) : undefined;
  if (card.reply_to && (!parent || parent.transit === "failed")) return failed("reply_refused");
  if (parent?.transit === "waiting") return { status: "later", seconds: 1 };
  const address = card.peer_address ?? undefined;
  if (blocked.size > 0) {
    const owner = await ownerRows.get(db, { account_id, address_id: card.address_id });
    // Only the peer knows whether this address is that of someone who was blocked.
    if (!owner && address) return { type: "lookup", from, address };
    if (blocked.has(remoteId(owner?.name ?? card.recipient_name ?? "")))
      return failed("recipient_blocked");
  }
  const content = await storedContent(db, card);
  if (!content) return failed("refused");
  const reply_to =
    parent &&
    (parent.sender_id
      ? { relay: origin, id: parent.id }
      : { relay: peer, id: idInArrivalKey(parent.idempotency_key ?? "") });
  return { type: "card", id: card.id, from, address, reply_to, content };
}
