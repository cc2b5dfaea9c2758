import { type Input, nameKey, parsePastedAddress } from "@mcp-cards/mailbox-protocol";
import { ApiError } from "../errors.js";
import { type Caller, hashOf } from "../identity/callers.js";
import type { Db } from "../storage/schema.js";
import { remoteAddressId } from "./names.js";
import { addressRows, type Card, cardRows } from "./repository.js";

// A send's idempotency key tells a retry from a new card with the same words.

const REPEAT_WINDOW_MS = 10 * 60_000;

export type Stored = Pick<Card, "id" | "state" | "hold_reason" | "recipient_id"> &
  Partial<Pick<Card, "transit" | "transit_reason">> & { duplicate?: true };

/**
 * Of the JSON list of recipient, parent and content. It is stored, so it must not change. A
 * recipient on another relay is the id of the thread's address.
 */
export const digestOf = (
  recipientId: string | null,
  parentId: string | undefined,
  json: string,
): string => hashOf(`[${JSON.stringify(recipientId)},${JSON.stringify(parentId ?? null)},${json}]`);

/** `senderKey` is the sender's account, or else the address that they used. */
export const storedKey = (senderKey: string, idempotencyKey: string): string =>
  `${senderKey}:${idempotencyKey}`;

export async function sentUnder(tx: Db, key: string, digest: string): Promise<Stored | undefined> {
  const card = await cardRows.byKey(tx, { key });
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
  const { secret = "", relay } = parsePastedAddress(address ?? "") ?? {};
  const given = await addressRows.by(tx, "hash", hashOf(secret));
  const senderKey = sender?.accountId ?? given?.id;
  const card =
    senderKey && (await cardRows.byKey(tx, { key: storedKey(senderKey, idempotencyKey) }));
  if (!card || card.digest !== digestOf(card.recipient_id ?? card.address_id, reply_to, json))
    return undefined;
  const addressId = card.peer && relay ? remoteAddressId(relay, secret) : given?.id;
  if (address !== undefined && addressId !== card.address_id) return undefined;
  if (contact !== undefined && nameKey(contact) !== nameKey(card.recipient_label ?? ""))
    return undefined;
  return card;
}

/** Without a key, only a copy that still waits to be seen can stand for this send. */
export async function stillWaiting(
  tx: Db,
  grantId: string,
  digest: string,
): Promise<Stored | undefined> {
  const card = await cardRows.unseenEqual(tx, {
    grantId,
    digest,
    since: Date.now() - REPEAT_WINDOW_MS,
  });
  return card && { ...card, duplicate: true };
}
