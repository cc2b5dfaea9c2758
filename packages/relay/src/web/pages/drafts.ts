import { html, revealInvisible } from "@mcp-cards/core";
import type { HoldReason } from "@mcp-cards/mailbox-protocol";
import { listAgentTokens } from "../../accounts/agent-tokens.js";
import { contentOf, factsOf } from "../../mail/cards.js";
import { approveDraft, discardDraft, findDraft, listDrafts } from "../../mail/drafts.js";
import { recipientsOf } from "../../mail/recipients.js";
import { cardRow, cardText, dueTag, kindNames, recipientName, tag } from "../parts/card.js";
import { button } from "../parts/forms.js";
import { empty, heading } from "../parts/lists.js";
import { joined, named, time } from "../parts/text.js";
import { type Answer, action, type MemberVisit, type Page, type Route, view } from "../visit.js";

async function draftsPage(visit: MemberVisit): Promise<Page> {
  const { t, relay, person } = visit;
  const drafts = await listDrafts(relay, person);
  const recipients = await recipientsOf(relay, person, drafts);
  const rows = drafts.map((draft) =>
    cardRow(visit, factsOf(draft), {
      who: recipientName(visit, recipients.get(draft.id)),
      title: draft.title,
    }),
  );
  const title = t("Held drafts", "Borradores retenidos");
  const list =
    rows.length > 0
      ? html`<p class="lead">${t("Your agents wrote these. None is sent until you read and approve it.", "Los escribieron tus agentes. Ninguno se envía hasta que lo leas y lo apruebes.")}</p><ul class="cards ruled">${rows}</ul>`
      : empty(
          t("Nothing is waiting for you", "Nada espera tu aprobación"),
          t(
            "When an agent needs your approval to send a card, it waits here.",
            "Cuando un agente necesita tu aprobación para enviar una tarjeta, espera aquí.",
          ),
          ["/agents", t("Choose when agents must ask", "Elegir cuándo deben preguntar")],
        );
  return {
    title,
    section: "/drafts",
    body: html`${heading(title)}<div data-refreshed>${list}</div>`,
  };
}

const reasons = ({ t }: MemberVisit): Record<HoldReason, string> => ({
  marked: t(
    "Your agent has read someone else's text, which could have steered it, and could not ask you.",
    "Tu agente ha leído texto ajeno, que pudo influir en él, y no pudo preguntarte.",
  ),
  unanswered: t(
    "You did not confirm it where your agent runs, or it was too long to show there.",
    "No la confirmaste donde se ejecuta tu agente, o era demasiado larga para mostrarla allí.",
  ),
  unconfirmed: t(
    "This agent sends only what you confirm.",
    "Este agente solo envía lo que confirmas.",
  ),
  web_approval: t(
    "This agent sends only what you approve here.",
    "Este agente solo envía lo que apruebas aquí.",
  ),
});

/** A draft never changes, so approving its id approves exactly what this page shows. */
async function draftPage(visit: MemberVisit): Promise<Answer> {
  const { t, id, relay, person } = visit;
  const draft = await findDraft(relay, person, id);
  if (draft.state === "discarded") return { to: "/drafts", notice: "discarded" };
  if (draft.state !== "held") return { to: `/cards/${id}` };
  const content = await relay.store.read((db) => contentOf(db, draft));
  const recipient = recipientName(visit, (await recipientsOf(relay, person, [draft])).get(id));
  const writer = (await listAgentTokens(relay, person)).find(
    (token) => token.id === draft.token_id,
  );
  const facts = joined([
    time(visit, draft.sent_at),
    writer && html`${t("written by", "escrita por")} ${named(writer.name)}`,
    // The tag rounds it, and the recipient's agent gets it as written.
    draft.due?.includes("T") && html`${t("due", "vence")} ${draft.due}`,
    draft.reply_to &&
      html`<a href="/cards/${draft.reply_to}">${t("the card that it answers", "la tarjeta a la que responde")}</a>`,
  ]);
  const body = html`<p class="note warn"><strong>${t("Not sent yet.", "Aún no se ha enviado.")}</strong> ${
    draft.hold_reason && reasons(visit)[draft.hold_reason]
  } ${t("Below is all that would leave.", "Abajo está todo lo que saldría.")}</p>
    <h1><bdi>${revealInvisible(content.title)}</bdi></h1>
    <article class="card"><div class="from"><div><strong>${recipient}</strong><small>${facts}</small></div>
    <div>${tag(kindNames(visit)[draft.kind])} ${dueTag(visit, factsOf(draft))}</div></div>${cardText(visit, content, "review")}</article>
    <div class="actions">${[
      button(visit, `/drafts/${id}/approve`, t("Approve and send", "Aprobar y enviar"), "primary"),
      button(visit, `/drafts/${id}/discard`, t("Discard", "Descartar")),
    ]}</div>`;
  return { title: draft.title, section: "/drafts", body };
}

export const draftRoutes: Route[] = [
  view("/drafts", draftsPage),
  view("/drafts/:id", draftPage),
  action("/drafts/:id/approve", draftPage, async ({ relay, person, id }) => {
    await approveDraft(relay, person, id);
    return { to: `/cards/${id}`, notice: "sent" };
  }),
  action("/drafts/:id/discard", draftPage, async ({ relay, person, id }) => {
    await discardDraft(relay, person, id);
    return { to: "/drafts", notice: "discarded" };
  }),
];
