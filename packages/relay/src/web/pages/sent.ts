import { html } from "@mcp-cards/core";
import { OPERATIONS } from "@mcp-cards/mailbox-protocol";
import { parse } from "../../errors.js";
import { recipientsOf } from "../../mail/recipients.js";
import { listSent } from "../../mail/sent.js";
import { cardRow, deletedTag, recipientName, stateTag } from "../parts/card.js";
import { empty, heading, pager } from "../parts/lists.js";
import { type MemberVisit, type Page, type Route, view } from "../visit.js";

async function sentPage(visit: MemberVisit): Promise<Page> {
  const { t, relay, person } = visit;
  const request = parse(OPERATIONS.sent.input, {
    limit: 50,
    cursor: visit.field("cursor") || undefined,
  });
  const { cards, cursor } = await listSent(relay, person, request);
  const recipients = await recipientsOf(relay, person, cards);
  const rows = cards.map((card) =>
    cardRow(visit, card, {
      who: recipientName(visit, recipients.get(card.id)),
      title: card.title ?? "",
      tags: html`${stateTag(visit, card.state)} ${deletedTag(visit, recipients.get(card.id))}`,
    }),
  );
  const title = t("Sent", "Enviadas");
  const list =
    rows.length > 0
      ? html`<ul class="cards ruled">${rows}</ul>`
      : empty(
          t("Nothing sent yet", "Aún no has enviado nada"),
          t(
            "Here you see what you and your agents sent, and whether it was picked up.",
            "Aquí verás lo que tú y tus agentes habéis enviado, y si se ha recogido.",
          ),
          ["/compose", t("Write the first card", "Escribir la primera")],
        );
  return {
    title,
    section: "/sent",
    body: html`${heading(title)}${list}${pager(visit, "/sent", cursor)}`,
  };
}

export const sentRoutes: Route[] = [view("/sent", sentPage)];
