import type { Input, Output, SentCard } from "@mcp-cards/mailbox-protocol";
import type { Caller, Person } from "../accounts/callers.js";
import { ApiError, refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import {
  type Card,
  DEFAULT_PAGE_SIZE,
  factsOf,
  pageOf,
  placeOf,
  timeOf,
  visibleCard,
} from "./cards.js";
import { moveCard } from "./counts.js";
import { draftUrl } from "./drafts.js";
import { unindex } from "./search.js";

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
      .where("seq", "<", placeOf(cursor))
      .orderBy("seq", "desc")
      .limit(limit + 1)
      .execute(),
  );
  const { page, cursor: next } = pageOf(found, limit);
  return { cards: page.map((card) => sentCardOf(relay, caller, card)), cursor: next };
}

function sentCardOf(relay: Relay, caller: Caller, card: Card): SentCard {
  // A title such as "Re: …" would carry a stranger's words to a token that never read them.
  const showsTitle =
    caller.kind === "person" || !card.may_quote || card.token_id === caller.tokenId;
  return {
    ...factsOf(card),
    title: showsTitle ? card.title : undefined,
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
