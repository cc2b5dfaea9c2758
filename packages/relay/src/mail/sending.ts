import {
  type CardContent,
  type HoldReason,
  type Input,
  isTooLarge,
  newId,
  type Output,
} from "@mcp-cards/mailbox-protocol";
import { record } from "../accounts/activity.js";
import { type LiveToken, liveToken } from "../accounts/agent-access.js";
import { type Caller, hashOf } from "../accounts/callers.js";
import { ApiError } from "../errors.js";
import { useAllowance } from "../rate-limit.js";
import type { Relay } from "../relay.js";
import { preparedLookup } from "../storage/prepared.js";
import type { Db } from "../storage/schema.js";
import { type Card, DELIVERED, insertCard } from "./cards.js";
import { admit } from "./counts.js";
import { draftUrl, requireRoomForDraft } from "./drafts.js";
import { activeName, type Route, routeOf } from "./routing.js";

const REPEAT_WINDOW_MS = 10 * 60_000;

type SendRequest = Input<"send">;
type Stored = Pick<Card, "id" | "state" | "hold_reason" | "recipient_id"> & { duplicate?: true };

/**
 * Delivers a card or holds it as a draft, and resolves once that is durable. `request` must have
 * passed the protocol's schema. Without a `sender`, the address is all that vouches for it.
 */
export async function sendCard(
  relay: Relay,
  sender: Caller | undefined,
  request: SendRequest,
  idempotencyKey?: string,
): Promise<Output<"send">> {
  const json = JSON.stringify(contentIn(request));
  if (isTooLarge(json)) throw new ApiError("card_too_large");
  const { id, state, hold_reason, recipient_id, duplicate } = await relay.store.write((tx) =>
    store(relay, tx, sender, request, json, idempotencyKey),
  );
  if (state === "held" || state === "discarded")
    return { id, held: hold_reason ?? undefined, url: draftUrl(relay, id), duplicate };
  relay.store.wakeups.announce(recipient_id);
  return { id, duplicate };
}

// In one fixed order, so that equal cards have equal digests.
function contentIn({ title, body, context, kind, due, attachments }: SendRequest): CardContent {
  const ordered = attachments?.map(({ name, text, path }) => ({ name, text, path }));
  return { title, body, context, kind, due, attachments: ordered };
}

/** Of the JSON list of recipient, parent and content. It is stored, so it must not change. */
const digestOf = ({ recipient_id, parent }: Route, json: string): string =>
  hashOf(`[${JSON.stringify(recipient_id)},${JSON.stringify(parent?.id ?? null)},${json}]`);

async function store(
  { settings }: Relay,
  tx: Db,
  sender: Caller | undefined,
  request: SendRequest,
  json: string,
  idempotencyKey: string | undefined,
): Promise<Stored> {
  // Read here, so that a mark or a revocation that was committed first always counts.
  const token = sender?.kind === "agent" ? await liveToken(tx, "id", sender.tokenId) : undefined;
  const senderName = sender && (token?.account_name ?? (await activeName(tx, sender.accountId)));
  if (sender && senderName === undefined) throw new ApiError("token_refused");
  const route = await routeOf(tx, sender, request);
  const { parent } = route;
  const digest = digestOf(route, json);
  const senderKey = sender?.accountId ?? route.address_id;
  const key = idempotencyKey === undefined ? null : `${senderKey}:${idempotencyKey}`;

  const earlier = (key && (await sameKey(tx, key, digest))) || (await repeated(tx, token, digest));
  if (earlier) return earlier;

  await useAllowance(tx, `send:${token?.id ?? senderKey}`, settings.sendsPerMinute);
  const holdReason = token ? holdReasonOf(token, request.confirmation) : null;
  if (token && holdReason) await requireRoomForDraft(tx, token.account_id);
  else await admit(tx, route, settings.inboxLimit);

  const id = newId("card");
  // No spread: V8 is slow to add this many fields to a copy.
  const card = {
    address_id: route.address_id,
    recipient_id: route.recipient_id,
    source_id: route.source_id,
    id,
    thread_id: parent?.thread_id ?? id,
    reply_to: parent?.id ?? null,
    recipient_label: route.recipient_label ?? request.label ?? null,
    sender_id: sender?.accountId ?? null,
    sender_name: senderName ?? null,
    token_id: token?.id ?? null,
    idempotency_key: key,
    digest,
    state: holdReason ? "held" : "unread",
    hold_reason: holdReason,
    kind: request.kind ?? (parent ? "answer" : "context"),
    title: request.title,
    due: request.due ?? null,
    may_quote: Number(Boolean(parent || token?.marked_at)),
    awaits_index: Number(!holdReason),
    sent_at: Date.now(),
  } as const;
  await insertCard(tx, card, json);
  if (token && !holdReason && request.confirmation === "approved")
    await record(tx, token.account_id, "send_confirmed", `${id} · ${token.name}`);
  return card;
}

/** The rules of sending. Only the client vouches for `confirmation`, so "web" ignores it. */
function holdReasonOf(
  { setting, marked_at }: LiveToken,
  confirmation: SendRequest["confirmation"],
): HoldReason | null {
  if (setting === "web") return "web_approval";
  if (confirmation === "approved") return null;
  if (confirmation === "unanswered") return "unanswered";
  if (setting === "confirmed") return "unconfirmed";
  return marked_at === null ? null : "marked";
}

const cardWithKey = preparedLookup((tx, { key }: { key: string }) =>
  tx
    .selectFrom("cards")
    .select(["id", "state", "hold_reason", "recipient_id", "digest"])
    .where("idempotency_key", "=", key),
);

async function sameKey(tx: Db, key: string, digest: string): Promise<Stored | undefined> {
  const card = await cardWithKey(tx, { key });
  if (card && card.digest !== digest) throw new ApiError("idempotency_conflict");
  return card;
}

const equalCard = preparedLookup((tx, wanted: { tokenId: string; digest: string; since: number }) =>
  tx
    .selectFrom("cards")
    .select(["id", "state", "hold_reason", "recipient_id"])
    .where("token_id", "=", wanted.tokenId)
    .where("digest", "=", wanted.digest)
    .where("sent_at", ">", wanted.since)
    .where("state", "in", [...DELIVERED, "held"]),
);

/** A model that saw a timeout sends the same card again, under a new key. */
async function repeated(
  tx: Db,
  token: LiveToken | undefined,
  digest: string,
): Promise<Stored | undefined> {
  if (!token) return undefined;
  const since = Date.now() - REPEAT_WINDOW_MS;
  const card = await equalCard(tx, { tokenId: token.id, digest, since });
  return card && { ...card, duplicate: true };
}
