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
import type { Caller } from "../accounts/callers.js";
import { ApiError } from "../errors.js";
import { useAllowance } from "../rate-limit.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { insertCard } from "./cards.js";
import { admit } from "./counts.js";
import { draftUrl, requireRoomForDraft } from "./drafts.js";
import {
  digestOf,
  type Stored,
  sentBeforeClosing,
  sentUnder,
  stillWaiting,
  storedKey,
} from "./retries.js";
import { activeName, type Route, routeOf } from "./routing.js";

type SendRequest = Input<"send">;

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
  let route: Route;
  try {
    route = await routeOf(tx, sender, request);
  } catch (error) {
    // To refuse a retry would say that its card was not sent.
    const isRefusal = error instanceof ApiError && error.statusCode < 500;
    const sent =
      isRefusal &&
      idempotencyKey &&
      (await sentBeforeClosing(tx, sender, request, json, idempotencyKey));
    if (sent) return sent;
    throw error;
  }
  const { parent } = route;
  const digest = digestOf(route.recipient_id, parent?.id, json);
  const senderKey = sender?.accountId ?? route.address_id;
  const key = idempotencyKey === undefined ? null : storedKey(senderKey, idempotencyKey);

  const earlier = key
    ? await sentUnder(tx, key, digest)
    : token && (await stillWaiting(tx, token.id, digest));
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
