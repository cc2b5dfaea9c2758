import { isTooLarge, newId } from "@mcp-cards/mailbox-protocol";
import { ApiError } from "../errors.js";
import { activeName } from "../identity/accounts.js";
import { hashOf } from "../identity/callers.js";
import { useAllowance } from "../identity/rate-limit.js";
import { findAddress } from "../mail/addresses.js";
import { isUnnamed, remoteId, remoteName } from "../mail/names.js";
import { type Card, cardRows, DELIVERED, remoteBlockRows } from "../mail/repository.js";
import { isThreadOpen } from "../mail/routing.js";
import { contentJson } from "../mail/sending.js";
import { insertCard, markWithdrawn } from "../mail/storing.js";
import { markDelivered, markPickedUp } from "../mail/transit.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import type { Locks } from "../storage/store.js";
import { arrivalRows } from "./repository.js";
import { FRESH_MS } from "./signatures.js";
import {
  arrivalKey,
  Message,
  type MessageOf,
  peerLock,
  REMEMBER_MS,
  type Result,
  refused,
} from "./wire.js";

// Each is stored, and takes no address to send.
const UNKNOWN_WITHDRAWALS_PER_MINUTE = 60;

// A peer reaches a card only through `sentTo` and `gotFrom`, and so only one that it is a party to.

async function sentTo(db: Db, peer: string, id: string): Promise<Card | undefined> {
  const card = await cardRows.byId(db, { id });
  return card?.peer === peer && card.sender_id && card.transit ? card : undefined;
}

const gotFrom = (db: Db, peer: string, id: string): Promise<Card | undefined> =>
  cardRows.byKey(db, { key: arrivalKey(peer, id) });

const locksOf = (peer: string, accountId: string | null | undefined): Locks => ({
  accounts: [accountId],
  names: [peerLock(peer)],
});

/** Acts on a peer's messages, each by itself, and resolves once all of that is durable. */
export async function receive(relay: Relay, peer: string, given: unknown[]): Promise<Result[]> {
  const steps: (() => Promise<Result>)[] = [];
  for (const one of given) steps.push(await prepare(relay, peer, Message.safeParse(one).data));
  // Begun together, so that they keep their order and share a commit.
  return Promise.all(steps.map((step) => step().catch(asResult)));
}

function asResult(error: unknown): Result {
  if (!(error instanceof ApiError) || error.statusCode >= 500) throw error;
  const seconds = error.retryAfterSeconds;
  return seconds ? { status: "later", seconds } : refused(error.code);
}

async function prepare(
  relay: Relay,
  peer: string,
  message: Message | undefined,
): Promise<() => Promise<Result>> {
  const { store } = relay;
  switch (message?.type) {
    case "card": {
      const accountId = (await store.read((db) => destinationOf(relay, db, peer, message)))
        ?.accountId;
      return async () => {
        const result = await store.write(locksOf(peer, accountId), (tx) =>
          storeCard(relay, tx, peer, message, accountId),
        );
        if (accountId && result.status === "ok") store.wakeups.announce(accountId);
        return result;
      };
    }
    case "state": {
      const card = await store.read((db) => sentTo(db, peer, message.id));
      return () =>
        store.write(locksOf(peer, card?.sender_id), (tx) => noteState(tx, peer, message));
    }
    case "withdraw":
      return () =>
        store.write(
          async (db) => locksOf(peer, (await gotFrom(db, peer, message.id))?.recipient_id),
          (tx) => withdraw(tx, peer, message),
        );
    case "lookup":
      return () => store.read((db) => lookUp(relay, db, peer, message));
    default:
      return async () => refused("invalid_request");
  }
}

interface Destination {
  accountId: string;
  /** The address that began the thread. */
  addressId: string;
  parent?: Card;
}

type Addressed = Pick<MessageOf<"card">, "from" | "address" | "reply_to">;

/** Whom a card is for. A reply counts only from the person who is the other party to its parent. */
async function destinationOf(
  { origin }: Relay,
  db: Db,
  peer: string,
  { from, address, reply_to }: Addressed,
): Promise<Destination | undefined> {
  if (!reply_to) {
    const live = await findAddress(db, address ?? "");
    return live && { accountId: live.account_id, addressId: live.id };
  }
  const find = reply_to.relay === origin ? sentTo : reply_to.relay === peer ? gotFrom : undefined;
  const parent = await find?.(db, peer, reply_to.id);
  if (!parent || !(DELIVERED.includes(parent.state) || parent.transit === "withdrawing"))
    return undefined;
  const accountId = parent.sender_id ?? parent.recipient_id;
  const other = (parent.sender_id ? parent.recipient_name : parent.sender_name) ?? "";
  const isParty = isUnnamed(other) || remoteId(other) === remoteId(remoteName(peer, from));
  return accountId && isParty && (await isThreadOpen(db, parent))
    ? { accountId, addressId: parent.address_id, parent }
    : undefined;
}

/** The recipient's name, if they take cards from this sender. A block looks like a revoked address. */
async function recipientNameFor(
  db: Db,
  { accountId }: Destination,
  sender: string,
): Promise<string | undefined> {
  const block = await remoteBlockRows.get(db, {
    account_id: accountId,
    blocked_id: remoteId(sender),
  });
  return block ? undefined : activeName(db, accountId);
}

async function lookUp(
  relay: Relay,
  db: Db,
  peer: string,
  message: MessageOf<"lookup">,
): Promise<Result> {
  const destination = await destinationOf(relay, db, peer, message);
  const name =
    destination && (await recipientNameFor(db, destination, remoteName(peer, message.from)));
  return name ? { status: "ok", name } : refused("address_refused");
}

async function storeCard(
  relay: Relay,
  tx: Db,
  peer: string,
  message: MessageOf<"card">,
  lockedId: string | undefined,
): Promise<Result> {
  const key = arrivalKey(peer, message.id);
  // A retry is answered as its first try was, whatever has been revoked since.
  const earlier = await gotFrom(tx, peer, message.id);
  if (earlier) return { status: "ok", name: await activeName(tx, earlier.recipient_id ?? "") };
  if (await arrivalRows.get(tx, { key })) return { status: "ok" };

  const { content, from, reply_to } = message;
  const json = contentJson(content);
  if (isTooLarge(json)) return refused("card_too_large");
  const closed = refused(reply_to ? "reply_refused" : "address_refused");
  const destination = await destinationOf(relay, tx, peer, message);
  if (!destination) return closed;
  if (destination.accountId !== lockedId) return { status: "later", seconds: 1 };
  const { accountId, addressId, parent } = destination;
  const sender = remoteName(peer, from);
  if (!parent)
    await remoteBlockRows.addHolder(tx, { address_id: addressId, holder_id: remoteId(sender) });
  const name = await recipientNameFor(tx, destination, sender);
  if (!name) return closed;

  // A peer can make up names, so its limits go by the address that began the thread.
  await useAllowance(tx, `arrive:${accountId}:${addressId}`, relay.settings.sendsPerMinute);
  if (parent?.sender_id) await markDelivered(tx, parent, from);
  const id = newId("card");
  await insertCard(
    tx,
    {
      id,
      thread_id: parent?.thread_id ?? id,
      reply_to: parent?.id ?? null,
      sender_id: null,
      sender_name: sender,
      grant_id: null,
      idempotency_key: key,
      digest: hashOf(json),
      hold_reason: null,
      kind: content.kind ?? (parent ? "answer" : "context"),
      title: content.title,
      due: content.due ?? null,
      may_quote: 1,
      sent_at: Date.now(),
      address_id: addressId,
      recipient_id: accountId,
      recipient_name: null,
      recipient_label: null,
      source_id: addressId,
      state: "unread",
      read_at: null,
      closed_at: null,
      peer,
    },
    json,
    relay.settings.inboxLimit,
  );
  await arrivalRows.insert(tx, { key, keep_until: Date.now() + REMEMBER_MS });
  return { status: "ok", name };
}

async function noteState(tx: Db, peer: string, message: MessageOf<"state">): Promise<Result> {
  const card = await sentTo(tx, peer, message.id);
  if (!card) return refused("card_not_found");
  const reported_at = Date.parse(message.at);
  // A slow request can be overtaken by its own retry, and by what followed that.
  if (reported_at < (card.reported_at ?? 0)) return { status: "ok" };
  const claimed =
    message.read_at && Math.max(card.sent_at, Math.min(Date.parse(message.read_at), Date.now()));
  const report = { state: message.state, read_at: claimed || card.read_at, reported_at };
  await markPickedUp(tx, await markDelivered(tx, card, message.by), report);
  return { status: "ok" };
}

async function withdraw(tx: Db, peer: string, { id }: MessageOf<"withdraw">): Promise<Result> {
  const card = await gotFrom(tx, peer, id);
  if (!card) {
    // The card may still be on its way, for as long as its signature is fresh.
    await useAllowance(tx, `withdraw:${peer}`, UNKNOWN_WITHDRAWALS_PER_MINUTE);
    const keep_until = Date.now() + 3 * FRESH_MS;
    await arrivalRows.insert(tx, { key: arrivalKey(peer, id), keep_until });
  } else if (card.state === "unread") await markWithdrawn(tx, card);
  else if (card.state !== "withdrawn") return refused("already_read");
  return { status: "ok" };
}
