import {
  type CardContent,
  type Input,
  isTooLarge,
  newId,
  type Output,
} from "@mcp-cards/mailbox-protocol";
import { ApiError } from "../errors.js";
import { activeName } from "../identity/accounts.js";
import { record } from "../identity/activity.js";
import { liveGrant } from "../identity/agent-access.js";
import type { Caller } from "../identity/callers.js";
import { useAllowance } from "../identity/rate-limit.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import type { Locks } from "../storage/store.js";
import { draftUrl, requireRoomForDraft } from "./drafts.js";
import { decideSend } from "./policy.js";
import { addressRows, isOutgoing, type NewCard } from "./repository.js";
import {
  digestOf,
  type Stored,
  sentBeforeClosing,
  sentUnder,
  stillWaiting,
  storedKey,
} from "./retries.js";
import { routeOf } from "./routing.js";
import { insertCard } from "./storing.js";
import { requireRoomToWait } from "./transit.js";

interface Send {
  /** Without one, the address is all that vouches for the card. */
  sender: Caller | undefined;
  request: Input<"send">;
  json: string;
  idempotencyKey: string | undefined;
}

/** Delivers a card or holds it as a draft, and resolves once that is durable. `request` must have passed the protocol's schema. */
export async function sendCard(
  relay: Relay,
  sender: Caller | undefined,
  request: Input<"send">,
  idempotencyKey?: string,
): Promise<Output<"send">> {
  const json = contentJson(request);
  if (isTooLarge(json)) throw new ApiError("card_too_large");
  const send = { sender, request, json, idempotencyKey };
  const stored = await relay.store.write(
    (db) => partiesTo(relay, db, send),
    (tx) => store(relay, tx, send),
  );
  if (stored instanceof ApiError) throw stored;
  const { id, state, hold_reason, recipient_id, duplicate } = stored;
  if (state === "held" || state === "discarded")
    return { id, held: hold_reason ?? undefined, url: draftUrl(relay, id), duplicate };
  if (recipient_id) relay.store.wakeups.announce(recipient_id);
  return {
    id,
    duplicate,
    delivery: stored.transit ?? undefined,
    reason: stored.transit_reason ?? undefined,
  };
}

/** In one fixed order, so that equal cards have equal digests. */
export function contentJson({ title, body, context, kind, due, attachments }: CardContent): string {
  const ordered = attachments?.map(({ name, text, path }) => ({ name, text, path }));
  return JSON.stringify({ title, body, context, kind, due, attachments: ordered });
}

function asRefusal(error: unknown): ApiError {
  if (error instanceof ApiError && error.statusCode < 500) return error;
  throw error;
}

async function partiesTo(relay: Relay, db: Db, { sender, request }: Send): Promise<Locks> {
  const route = await routeOf(relay, db, sender, request).catch(asRefusal);
  return {
    accounts: [sender?.accountId, route instanceof ApiError ? null : route.recipient_id],
  };
}

/** To refuse a retry would say that its card was not sent. */
async function retriedOr(
  refused: ApiError,
  tx: Db,
  { sender, request, json, idempotencyKey }: Send,
): Promise<Stored | ApiError> {
  return (
    (idempotencyKey && (await sentBeforeClosing(tx, sender, request, json, idempotencyKey))) ||
    refused
  );
}

/** A refusal by the policy is returned and not thrown, since what it learnt must be committed. */
async function store(relay: Relay, tx: Db, send: Send): Promise<Stored | ApiError> {
  const { settings } = relay;
  const { sender, request, json, idempotencyKey } = send;
  // Read here, so that a mark or a revocation that was committed first always counts.
  const grant = sender?.kind === "agent" ? await liveGrant(tx, "id", sender.grantId) : undefined;
  const senderName = sender && (grant?.account_name ?? (await activeName(tx, sender.accountId)));
  if (sender && senderName === undefined) throw new ApiError("token_refused");

  const route = await routeOf(relay, tx, sender, request).catch(asRefusal);
  if (route instanceof ApiError) return retriedOr(route, tx, send);
  const { parent, address_id, remote } = route;
  if (sender && request.address && route.isOpen && !remote)
    await addressRows.addHolder(tx, { address_id, account_id: sender.accountId });
  const decision = decideSend({ route, grant, confirmation: request.confirmation });
  if (decision.action === "refuse") return retriedOr(new ApiError(decision.code), tx, send);

  const digest = digestOf(route.recipient_id ?? address_id, parent?.id, json);
  const senderKey = sender?.accountId ?? address_id;
  const key = idempotencyKey === undefined ? null : storedKey(senderKey, idempotencyKey);
  const earlier = key
    ? await sentUnder(tx, key, digest)
    : grant && (await stillWaiting(tx, grant.id, digest));
  if (earlier) return earlier;

  await useAllowance(tx, `send:${grant?.id ?? senderKey}`, settings.sendsPerMinute);
  const holdReason = decision.action === "hold" ? decision.reason : null;
  if (grant && holdReason) await requireRoomForDraft(tx, grant.account_id);
  if (sender && remote && !holdReason) await requireRoomToWait(relay, tx, sender.accountId);
  const id = newId("card");
  // No spread: V8 is slow to add this many fields to a copy.
  const card: NewCard = {
    id,
    thread_id: parent?.thread_id ?? id,
    reply_to: parent?.id ?? null,
    sender_id: sender?.accountId ?? null,
    sender_name: senderName ?? null,
    grant_id: grant?.id ?? null,
    idempotency_key: key,
    digest,
    hold_reason: holdReason,
    kind: request.kind ?? (parent ? "answer" : "context"),
    title: request.title,
    due: request.due ?? null,
    may_quote: Number(Boolean(parent || grant?.marked_at)),
    sent_at: Date.now(),
    address_id,
    recipient_id: route.recipient_id,
    recipient_name: remote?.name ?? null,
    recipient_label: route.recipient_label ?? request.label ?? null,
    source_id: route.source_id,
    state: holdReason ? "held" : "unread",
    read_at: null,
    closed_at: null,
    peer: remote?.peer ?? null,
    peer_address: remote?.secret ?? null,
  };
  await insertCard(tx, card, json, settings.inboxLimit);
  if (grant && !holdReason && request.confirmation === "approved")
    await record(tx, grant.account_id, "send_confirmed", `${id} · ${grant.name}`);
  return isOutgoing(card) ? { ...card, transit: "waiting" } : card;
}
