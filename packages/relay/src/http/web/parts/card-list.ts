import { type Html, html } from "@mcp-cards/core";
import { LIMITS } from "@mcp-cards/mailbox-protocol";
import type { Listed } from "../../../mail/browsing.js";
import type { Visit } from "../visit.js";
import { cardRow, deletedTag, recipientName, relayTag, senderOf, stateTag } from "./card.js";

/** The rows of a list of cards, each of which leads `back` to it. */
export const listedRows = (visit: Visit, cards: Listed[], back: string | undefined): Html[] =>
  cards.map(({ card, recipient }) =>
    cardRow(visit, card, {
      who: recipient ? recipientName(visit, recipient) : senderOf(visit, card),
      title: card.title,
      tags: html`${(recipient || card.state === "resolved") && stateTag(visit, card)} ${deletedTag(visit, recipient)}${relayTag(visit, card)}`,
      isNew: !recipient && card.state === "unread",
      back,
    }),
  );

/** `status` is the tab that the results open on. */
export function searchForm({ t }: Visit, query: string, status?: string): Html {
  const search = t("list.search");
  return html`<form role="search" action="/">${status && html`<input type="hidden" name="status" value="${status}">`}<input type="search" name="q" value="${query}" maxlength="${LIMITS.queryCharacters}" aria-label="${search}" placeholder="${t("list.words_in_any_card")}"><button>${search}</button></form>`;
}
