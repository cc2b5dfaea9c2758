import type { CardSummary, Input } from "@mcp-cards/mailbox-protocol";
import type { Person } from "../identity/callers.js";
import type { Relay } from "../relay.js";
import { summariesOf } from "./cards.js";
import { foldersOf, type InboxFilter, listCards, sentFolder } from "./inbox.js";
import { type Recipient, recipientsOf } from "./recipients.js";

export interface Listed {
  card: CardSummary;
  /** Set where the card is listed as one that the person sent. */
  recipient: Recipient | undefined;
}

/** A page of a person's cards. A search of "all" covers what they sent too, in every state. */
export async function browse(
  relay: Relay,
  person: Person,
  tab: InboxFilter | "sent",
  request: Pick<Input<"inbox">, "query" | "cursor" | "limit">,
): Promise<{ cards: Listed[]; cursor: string | undefined }> {
  const withSent = tab === "sent" || (tab === "all" && Boolean(request.query));
  const folders = [
    ...(tab === "sent" ? [] : foldersOf(person, tab)),
    ...(withSent ? [sentFolder(person)] : []),
  ];
  const { page, cursor } = await listCards(relay, person, folders, request);
  const summaries = await relay.store.read((db) => summariesOf(db, person, page));
  const recipients = await recipientsOf(relay, person, withSent ? page : []);
  return { cards: summaries.map((card) => ({ card, recipient: recipients.get(card.id) })), cursor };
}
