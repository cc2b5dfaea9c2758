import type { Input, Output, SentCard } from "@mcp-cards/mailbox-protocol";
import { ApiError, refusal } from "../errors.js";
import { liveGrant } from "../identity/agent-access.js";
import type { Caller, Person } from "../identity/callers.js";
import type { Relay } from "../relay.js";
import { factsOf, timeOf, visibleCard } from "./cards.js";
import { listContacts } from "./contacts.js";
import { draftUrl } from "./drafts.js";
import { listCards, sentFolder } from "./inbox.js";
import type { Card } from "./repository.js";
import { markWithdrawn, partiesOf } from "./storing.js";
import { beginWithdrawal } from "./transit.js";

/** Holds no outside text, and so leaves no mark. */
export async function listSent(
  relay: Relay,
  caller: Caller,
  request: Input<"sent">,
): Promise<Output<"sent">> {
  const { page, cursor } = await listCards(relay, caller, [sentFolder(caller)], request);
  return { cards: await withoutQuotes(relay, caller, page), cursor };
}

/**
 * A title such as "Re: …", or a label, could carry a stranger's words. An agent gets them back
 * only if it wrote them and is still marked.
 */
async function withoutQuotes(relay: Relay, caller: Caller, cards: Card[]): Promise<SentCard[]> {
  if (caller.kind === "person" || !cards.some((card) => card.may_quote))
    return cards.map((card) => sentCardOf(relay, card));
  const { id, marked_at } = await relay.store.read((db) => liveGrant(db, "id", caller.grantId));
  const saved = new Set(await listContacts(relay, caller));
  return cards.map((card) => {
    const sent = sentCardOf(relay, card);
    if (!card.may_quote || (card.grant_id === id && marked_at !== null)) return sent;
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

/** Takes an unread card out of its recipient's inbox. False while their relay has yet to confirm it. */
export function withdrawCard({ store }: Relay, person: Person, id: string): Promise<boolean> {
  return store.write(partiesOf(id), async (tx) => {
    const card = await visibleCard(tx, person, id);
    if (card.sender_id !== person.accountId || card.state === "held")
      throw new ApiError("card_not_found");
    if (card.state === "withdrawn") return card.transit === null;
    if (card.state !== "unread") throw refusal("already_read");

    if (card.peer) await beginWithdrawal(tx, card);
    else await markWithdrawn(tx, card);
    return !card.peer;
  });
}
