import { type Input, nameKey } from "@mcp-cards/mailbox-protocol";
import { type Caller, hashOf } from "../accounts/callers.js";
import { ApiError } from "../errors.js";
import { preparedLookup } from "../storage/prepared.js";
import type { Db } from "../storage/schema.js";
import type { Card } from "./cards.js";

// A send's idempotency key tells a retry from a new card with the same words.

const REPEAT_WINDOW_MS = 10 * 60_000;

export type Stored = Pick<Card, "id" | "state" | "hold_reason" | "recipient_id"> & {
  duplicate?: true;
};

/** Of the JSON list of recipient, parent and content. It is stored, so it must not change. */
export const digestOf = (recipientId: string, parentId: string | undefined, json: string): string =>
  hashOf(`[${JSON.stringify(recipientId)},${JSON.stringify(parentId ?? null)},${json}]`);

/** `senderKey` is the sender's account, or else the address that they used. */
export const storedKey = (senderKey: string, idempotencyKey: string): string =>
  `${senderKey}:${idempotencyKey}`;

const cardWithKey = preparedLookup((tx, { key }: { key: string }) =>
  tx
    .selectFrom("cards")
    .select(["id", "state", "hold_reason", "recipient_id", "digest"])
    .select(["address_id", "recipient_label"])
    .where("idempotency_key", "=", key),
);

export async function sentUnder(tx: Db, key: string, digest: string): Promise<Stored | undefined> {
  const card = await cardWithKey(tx, { key });
  if (card && card.digest !== digest) throw new ApiError("idempotency_conflict");
  return card;
}

/** The card that a retry had stored before its address, contact or thread was closed. */
export async function sentBeforeClosing(
  tx: Db,
  sender: Caller | undefined,
  { address, contact, reply_to }: Input<"send">,
  json: string,
  idempotencyKey: string,
): Promise<Stored | undefined> {
  const given = await tx
    .selectFrom("addresses")
    .select("id")
    .where("hash", "=", hashOf(address ?? ""))
    .executeTakeFirst();
  const senderKey = sender?.accountId ?? given?.id;
  const card = senderKey && (await cardWithKey(tx, { key: storedKey(senderKey, idempotencyKey) }));
  if (!card || card.digest !== digestOf(card.recipient_id, reply_to, json)) return undefined;
  if (address !== undefined && given?.id !== card.address_id) return undefined;
  if (contact !== undefined && nameKey(contact) !== nameKey(card.recipient_label ?? ""))
    return undefined;
  return card;
}

const equalCard = preparedLookup((tx, wanted: { tokenId: string; digest: string; since: number }) =>
  tx
    .selectFrom("cards")
    .select(["id", "state", "hold_reason", "recipient_id"])
    .where("token_id", "=", wanted.tokenId)
    .where("digest", "=", wanted.digest)
    .where("sent_at", ">", wanted.since)
    .where("state", "in", ["unread", "held"]),
);

/** Without a key, only a copy that still waits to be seen can stand for this send. */
export async function stillWaiting(
  tx: Db,
  tokenId: string,
  digest: string,
): Promise<Stored | undefined> {
  const card = await equalCard(tx, { tokenId, digest, since: Date.now() - REPEAT_WINDOW_MS });
  return card && { ...card, duplicate: true };
}
