import { sql } from "kysely";
import { record } from "../accounts/activity.js";
import type { Person } from "../accounts/callers.js";
import { ApiError, notFound, refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { type Card, contentOf, insertCard, visibleCard } from "./cards.js";
import { admit, moveCard } from "./counts.js";
import { recheckRoute } from "./routing.js";

const MAX_DRAFTS = 200;

export const draftUrl = ({ origin }: Relay, id: string): string => `${origin}/drafts/${id}`;

function heldBy(db: Db, accountId: string): Promise<Card[]> {
  return (
    db
      .selectFrom("cards")
      .selectAll()
      .where("sender_id", "=", accountId)
      // A literal, since a partial index cannot be chosen for a parameter.
      .where("state", "=", sql.lit("held"))
      .orderBy("seq", "desc")
      .execute()
  );
}

export async function requireRoomForDraft(tx: Db, accountId: string): Promise<void> {
  if ((await heldBy(tx, accountId)).length >= MAX_DRAFTS) throw new ApiError("too_many_drafts");
}

export async function countDrafts({ store }: Relay, person: Person): Promise<number> {
  const { held } = await store.read((db) =>
    db
      .selectFrom("cards")
      .select(({ fn }) => fn.countAll().as("held"))
      .where("sender_id", "=", person.accountId)
      .where("state", "=", sql.lit("held"))
      .executeTakeFirstOrThrow(),
  );
  return Number(held);
}

/** Every held draft, newest first. `readCard` gives one whole. */
export const listDrafts = ({ store }: Relay, person: Person): Promise<Card[]> =>
  store.read((db) => heldBy(db, person.accountId));

async function draftOf(tx: Db, person: Person, id: string): Promise<Card> {
  const card = await visibleCard(tx, person, id);
  if (card.sender_id !== person.accountId || card.hold_reason === null) throw notFound("draft");
  return card;
}

/** Delivers a draft under its own id, so approving twice sends once. A refusal leaves it held. */
export async function approveDraft(relay: Relay, person: Person, id: string): Promise<void> {
  const recipientId = await relay.store.write(async (tx) => {
    const draft = await draftOf(tx, person, id);
    if (draft.state !== "held") return draft.recipient_id;
    await requireUnrevokedWriter(tx, draft);
    await recheckRoute(tx, person, draft);
    await admit(tx, draft, relay.settings.inboxLimit);
    // Stored anew, so that it takes the top of the inbox and not the place of its first writing.
    const content = await contentOf(tx, draft);
    const { seq, ...card } = draft;
    await tx.deleteFrom("cards").where("seq", "=", seq).execute();
    const sent = { state: "unread", awaits_index: 1, sent_at: Date.now() } as const;
    await insertCard(tx, { ...card, ...sent }, JSON.stringify(content));
    await record(tx, person.accountId, "draft_approved", id);
    return draft.recipient_id;
  });
  relay.store.wakeups.announce(recipientId);
}

async function requireUnrevokedWriter(tx: Db, { token_id }: Card): Promise<void> {
  const token = await tx
    .selectFrom("agent_tokens")
    .select("id")
    .where("id", "=", token_id)
    .where("revoked_at", "is", null)
    .executeTakeFirst();
  if (token) return;
  throw refusal(
    "draft_token_revoked",
    "The agent token that wrote this draft was revoked.",
    "Discard it. If you want it sent, write it as a new card.",
  );
}

/** Deletes a draft's content. Its row stays, so that the agent can see what became of it. */
export async function discardDraft({ store }: Relay, person: Person, id: string): Promise<void> {
  await store.write(async (tx) => {
    const draft = await draftOf(tx, person, id);
    if (draft.state !== "held")
      throw refusal("already_sent", "That draft was sent.", "Withdraw it, if it is still unread.");
    await record(tx, person.accountId, "draft_discarded", id);
    await discard(tx, draft);
  });
  await store.scrub();
}

export async function discard(tx: Db, draft: Card): Promise<void> {
  await moveCard(tx, draft, { state: "discarded", closed_at: Date.now() });
  await tx.deleteFrom("card_contents").where("card_seq", "=", draft.seq).execute();
}

/** A card of the person's that was ever held, whatever became of it. */
export function findDraft({ store }: Relay, person: Person, id: string): Promise<Card> {
  return store.read((db) =>
    db
      .selectFrom("cards")
      .selectAll()
      .where("id", "=", id)
      .where("sender_id", "=", person.accountId)
      .where("hold_reason", "is not", null)
      .executeTakeFirstOrThrow(() => new ApiError("card_not_found")),
  );
}
