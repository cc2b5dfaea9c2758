import { defineTool, revealInvisible, type Tool } from "@mcp-cards/core";
import type { CardState, SentCard } from "@mcp-cards/mailbox-protocol";
import { factsOf, minuteOf, nextPage } from "./card-text.js";
import { PageInput } from "./reading.js";
import type { Setup } from "./setup.js";
import { wordsOf } from "./wording.js";

const STATES: Record<CardState, string> = {
  unread: "unread, waiting in their inbox",
  read: "read",
  resolved: "resolved",
  withdrawn: "withdrawn",
  held: "held as a draft, not sent",
  discarded: "discarded, never sent",
};

function entryOf(card: SentCard): string {
  const pickedUp = card.read_at ? `, picked up ${minuteOf(card.read_at)}` : "";
  const lines = [
    factsOf(card, STATES[card.state] + pickedUp),
    card.to && `To: ${card.to}`,
    card.title && `Title: ${card.title}`,
    card.url && `The person can send or discard it at ${card.url}`,
  ];
  return revealInvisible(lines.filter(Boolean).join("\n  "));
}

export const sentTool = ({ mailbox, language }: Setup): Tool =>
  defineTool({
    ...wordsOf("sent_cards", language),
    effect: "read",
    openWorld: true,
    input: PageInput,
    run: async (page, { signal }) => {
      const { cards, cursor } = await mailbox.sent(page, { signal });
      if (cards.length === 0) return "No sent cards or drafts.";
      return [...cards.map(entryOf), ...nextPage(cursor)].join("\n");
    },
  });
