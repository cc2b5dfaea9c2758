import type { Input, Output, SentCard } from "@mcp-cards/mailbox-protocol";
import { liveToken } from "../accounts/agent-access.js";
import type { Caller, Person } from "../accounts/callers.js";
import { listContacts } from "../accounts/contacts.js";
import { ApiError, refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import { type Card, DEFAULT_PAGE_SIZE, factsOf, timeOf, visibleCard } from "./cards.js";
import { moveCard } from "./counts.js";
import { draftUrl } from "./drafts.js";
import { pageOf, placeOf } from "./paging.js";
import { unindex } from "./search-index.js";

/** Holds no outside text, and so leaves no mark. */
export async function listSent(
  relay: Relay,
  caller: Caller,
  { limit = DEFAULT_PAGE_SIZE, cursor }: Input<"sent">,
): Promise<Output<"sent">> {
  const found = await relay.store.read((db) =>
    db
      .selectFrom("cards")
      .selectAll()
      .where("sender_id", "=", caller.accountId)
      .where("seq", "<", placeOf(relay, caller, cursor))
      .orderBy("seq", "desc")
      .limit(limit + 1)
      .execute(),
  );
  const { page, cursor: next } = pageOf(relay, caller, found, limit);
  return { cards: await withoutQuotes(relay, caller, page), cursor: next };
}

/**
 * A title such as "Re: …", or a label, could carry a stranger's words. An agent gets them back
 * only if it wrote them and is still marked.
 */
async function withoutQuotes(relay: Relay, caller: Caller, cards: Card[]): Promise<SentCard[]> {
  if (caller.kind === "person" || !cards.some((card) => card.may_quote))
    return cards.map((card) => sentCardOf(relay, card));
  const { id, marked_at } = await relay.store.read((db) => liveToken(db, "id", caller.tokenId));
  const saved = new Set(await listContacts(relay, caller));
  return cards.map((card) => {
    const sent = sentCardOf(relay, card);
    if (!card.may_quote || (card.token_id === id && marked_at !== null)) return sent;
    return { ...sent, title: undefined, to: sent.to && saved.has(sent.to) ? sent.to : undefined };
  });
}

function sentCardOf(relay: Relay, card: Card): SentCard {
  return {
    ...factsOf(card),
    title: card.title,
    to: card.recipient_label ?? undefined,
    read_at: card.read_at === null ? undefined : timeOf(card.read_at),
    url: card.state === "held" ? draftUrl(relay, card.id) : undefined,
  };
}

/** Takes an unread card out of its recipient's inbox. */
export function withdrawCard({ store }: Relay, person: Person, id: string): Promise<void> {
  return store.write(async (tx) => {
    const card = await visibleCard(tx, person, id);
    if (card.sender_id !== person.accountId || card.state === "held")
      throw new ApiError("card_not_found");
    if (card.state === "withdrawn") return;
    if (card.state !== "unread")
      throw refusal("already_read", "That card was picked up.", "Send a reply to correct it.");
    await unindex(tx, card);
    await moveCard(tx, card, { state: "withdrawn", awaits_index: 0, closed_at: Date.now() });
  });
}
