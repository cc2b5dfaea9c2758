import type { CardContent } from "@mcp-cards/mailbox-protocol";
import { ApiError, refusal } from "../errors.js";
import { record } from "../identity/activity.js";
import { lockOf, type Person } from "../identity/callers.js";
import { grantRows } from "../identity/repository.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { contentOf, isVisibleTo } from "./cards.js";
import { type Card, cardRows } from "./repository.js";
import { draftRoute, requireOpenRoute } from "./routing.js";
import { contentJson } from "./sending.js";
import { insertCard, moveCard, partiesOf } from "./storing.js";
import { requireRoomToWait } from "./transit.js";

const MAX_DRAFTS = 200;

export const draftUrl = ({ origin }: Relay, id: string): string => `${origin}/drafts/${id}`;

export async function requireRoomForDraft(tx: Db, accountId: string): Promise<void> {
  if ((await cardRows.heldIds(tx, accountId)).length >= MAX_DRAFTS)
    throw new ApiError("too_many_drafts");
}

/** Every held draft, newest first. */
export const listDrafts = ({ store }: Relay, person: Person): Promise<Card[]> =>
  store.read((db) => cardRows.held(db, person.accountId));

/** A card of the person's that was ever held, whatever became of it. */
async function draftOf(db: Db, person: Person, id: string): Promise<Card> {
  const card = await cardRows.byId(db, { id });
  if (card?.sender_id !== person.accountId || card.hold_reason === null)
    throw new ApiError("card_not_found");
  return card;
}

export interface Draft {
  card: Card;
  /** These are there while it is held. */
  content?: CardContent;
  writer?: string | undefined;
  /** Why approving it would be refused now. */
  obstacle?: unknown;
  /** Whether the card that it answers can still be opened. */
  hasParent?: boolean;
}

export const findDraft = (relay: Relay, person: Person, id: string): Promise<Draft> =>
  relay.store.read(async (db) => {
    const card = await draftOf(db, person, id);
    if (card.state !== "held") return { card };
    const parent = card.reply_to ? await cardRows.byId(db, { id: card.reply_to }) : undefined;
    return {
      card,
      content: await contentOf(db, card),
      writer: (await grantRows.by(db, "id", card.grant_id ?? ""))?.name,
      obstacle: await requireSendable(relay, db, person, card).catch((error) => error),
      hasParent: parent !== undefined && isVisibleTo(parent, person),
    };
  });

async function requireSendable(relay: Relay, db: Db, person: Person, draft: Card): Promise<void> {
  if (!(await grantRows.live.id(db, { value: draft.grant_id ?? "" })))
    throw refusal("draft_token_revoked");
  requireOpenRoute(await draftRoute(relay, db, person, draft));
  if (draft.peer) await requireRoomToWait(relay, db, person.accountId);
}

/** Delivers a draft under its own id, so approving twice sends once. A refusal leaves it held. */
export async function approveDraft(relay: Relay, person: Person, id: string): Promise<void> {
  const recipientId = await relay.store.write(partiesOf(id), async (tx) => {
    const draft = await draftOf(tx, person, id);
    if (draft.state === "discarded") throw refusal("draft_discarded");
    if (draft.state === "withdrawn") throw refusal("draft_withdrawn");
    if (draft.state !== "held") return undefined;
    await requireSendable(relay, tx, person, draft);
    // Stored anew, so that it takes the top of the inbox and not the place of its first writing.
    const json = contentJson(await contentOf(tx, draft));
    await cardRows.delete(tx, draft);
    await insertCard(
      tx,
      { ...draft, state: "unread", sent_at: Date.now() },
      json,
      relay.settings.inboxLimit,
    );
    await record(tx, person.accountId, "draft_approved", id);
    return draft.recipient_id;
  });
  if (recipientId) relay.store.wakeups.announce(recipientId);
}

/** Deletes a draft's content. Its envelope stays, so that the agent can see what became of it. */
export async function discardDraft({ store }: Relay, person: Person, id: string): Promise<void> {
  await store.write(lockOf(person), async (tx) => {
    const draft = await draftOf(tx, person, id);
    if (draft.state === "discarded") return;
    if (draft.state !== "held")
      throw refusal(draft.state === "withdrawn" ? "draft_withdrawn" : "already_sent");
    await record(tx, person.accountId, "draft_discarded", id);
    await discard(tx, draft);
  });
  await store.scrub();
}

export async function discard(tx: Db, draft: Card): Promise<void> {
  await moveCard(tx, draft, { state: "discarded", closed_at: Date.now(), peer_address: null });
  await cardRows.deleteContent(tx, draft);
}
