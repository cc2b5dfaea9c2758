import { defineTool, revealInvisible, type Tool } from "@mcp-cards/core";
import type { SentCard } from "@mcp-cards/mailbox-protocol";
import type { Translator } from "../messages/translators.js";
import { factsOf, minuteOf, nextPage } from "./card-text.js";
import { PageInput } from "./reading.js";
import type { Setup } from "./setup.js";
import { wordsOf } from "./wording.js";

function entryOf(card: SentCard, t: Translator): string {
  const pickedUp = card.read_at ? t("card.picked_up", minuteOf(card.read_at)) : "";
  const lines = [
    factsOf(card, t(`state.${card.state === "unread" ? "waiting" : card.state}`) + pickedUp, t),
    card.to && t("card.to", card.to),
    card.title && t("card.title", card.title),
    card.url && t("card.draft_link", card.url),
  ];
  return revealInvisible(lines.filter(Boolean).join("\n  "));
}

export const sentTool = ({ mailbox, t }: Setup): Tool =>
  defineTool({
    ...wordsOf("tool.sent_cards", t),
    effect: "read",
    openWorld: true,
    input: PageInput,
    run: async (page, { signal }) => {
      const { cards, cursor } = await mailbox.sent(page, { signal });
      if (cards.length === 0) return t("list.none_sent");
      return [...cards.map((card) => entryOf(card, t)), ...nextPage(cursor, t)].join("\n");
    },
  });
