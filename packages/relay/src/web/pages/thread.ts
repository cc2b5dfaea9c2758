import { cutText, type Html, type HtmlValue, html } from "@mcp-cards/core";
import { type CardSummary, LIMITS } from "@mcp-cards/mailbox-protocol";
import { blockSender } from "../../accounts/blocks.js";
import { ApiError } from "../../errors.js";
import { contentOf, isReceivedBy, visibleCard } from "../../mail/cards.js";
import { countUnread } from "../../mail/inbox.js";
import { readCard, resolveCard } from "../../mail/reading.js";
import { recipientsOf } from "../../mail/recipients.js";
import { routeOf } from "../../mail/routing.js";
import { withdrawCard } from "../../mail/sent.js";
import {
  cardText,
  deletedTag,
  dueTag,
  kindNames,
  recipientName,
  senderOf,
  stateTag,
  tag,
} from "../parts/card.js";
import { cardForm, sendForm } from "../parts/card-form.js";
import { button, carefulButton } from "../parts/forms.js";
import { problemOf } from "../parts/problems.js";
import { joined, named, time } from "../parts/text.js";
import { type Answer, action, type MemberVisit, type Route, view } from "../visit.js";

const EXCERPT_CHARACTERS = 240;

async function threadPage(visit: MemberVisit): Promise<Answer> {
  const { t, id, relay, person } = visit;
  const stored = await relay.store.read((db) => visibleCard(db, person, id));
  if (stored.state === "held") return { to: `/drafts/${id}` };
  const { card, content, thread } = await readCard(relay, person, id);
  // The menu's count was taken before this card was read.
  visit.session.unread = await countUnread(relay, person);
  const isReceived = isReceivedBy(stored, person);
  const recipient = (await recipientsOf(relay, person, [card])).get(id);
  const place = thread.findIndex((other) => other.id === id);
  const others = async (cards: CardSummary[]): Promise<HtmlValue> =>
    cards.length > 0 &&
    html`<ul class="thread">${await Promise.all(cards.map((one) => excerpt(visit, one)))}</ul>`;
  const earlier = (place < 0 ? card : thread[0])?.reply_to;

  const facts = joined([
    time(visit, card.sent_at),
    !card.mine &&
      card.via &&
      html`${t("through your address", "por tu dirección")} ${named(card.via)}`,
  ]);
  const actions = [
    isReceived &&
      card.state !== "resolved" &&
      button(visit, `/cards/${id}/resolve`, t("Resolve", "Resolver")),
    card.mine &&
      card.state === "unread" &&
      button(visit, `/cards/${id}/withdraw`, t("Withdraw", "Retirar")),
  ];
  const block =
    !card.mine &&
    stored.sender_id &&
    carefulButton(
      visit,
      `/cards/${id}/block`,
      t("Block the sender", "Bloquear al remitente"),
      t(
        "No card will pass between your two accounts until you undo it under Contacts.",
        "No pasará ninguna tarjeta entre las dos cuentas hasta que lo deshagas en Contactos.",
      ),
    );
  const refusal = await replyRefusal(visit);
  const hasCardForm = refusal === undefined;
  const reply = hasCardForm
    ? replyForm(visit, card)
    : card.state !== "withdrawn" && html`<p class="note">${refusal}</p>`;
  const body = html`<div class="top"><h1>${named(card.title)}</h1><div class="actions">${actions}</div></div>
    ${earlier && html`<p><a href="/cards/${earlier}">${t("Earlier in this thread", "Antes en este hilo")}</a></p>`}
    ${await others(thread.slice(0, Math.max(place, 0)))}
    <article class="card"><div class="from"><div><strong>${
      card.mine ? recipientName(visit, recipient) : senderOf(visit, card)
    }</strong><small>${facts}</small></div><div>${tag(kindNames(visit)[card.kind])} ${dueTag(visit, card)} ${
      (card.mine || card.state === "resolved") && stateTag(visit, card.state)
    } ${deletedTag(visit, recipient)}</div></div>${cardText(visit, content, "read")}</article>
    ${await others(thread.slice(place + 1))}
    ${reply}${block}`;
  return { title: card.title, section: isReceived ? "/" : "/sent", hasCardForm, body };
}

/** Another card of the thread. An unread one shows only its title, since its sender is told it is unread. */
async function excerpt(visit: MemberVisit, card: CardSummary): Promise<Html> {
  const { t, relay, person } = visit;
  const isNew = card.state === "unread" && !card.mine;
  const text = isNew
    ? card.title
    : await relay.store.read(
        async (db) => (await contentOf(db, await visibleCard(db, person, card.id))).body,
      );
  const start = cutText(text, EXCERPT_CHARACTERS);
  return html`<li><a href="/cards/${card.id}"><span><strong>${card.mine ? t("You", "Tú") : senderOf(visit, card)}</strong> ${
    isNew && tag(t("Unread", "Sin leer"), "good")
  }</span>${time(visit, card.sent_at)}<span class="excerpt">${named(start)}${start !== text && "…"}</span></a></li>`;
}

/** Why the card cannot be answered, if it cannot. */
async function replyRefusal(visit: MemberVisit): Promise<string | undefined> {
  const { id, relay, person, cardUrl } = visit;
  // What was typed comes back even if the thread has just closed.
  if (cardUrl) return undefined;
  try {
    await relay.store.read((db) => routeOf(db, person, { reply_to: id }));
    return undefined;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return problemOf(visit, error).words;
  }
}

function replyForm(visit: MemberVisit, card: CardSummary): Html {
  const { t } = visit;
  const title = /^re:/i.test(card.title)
    ? card.title
    : cutText(`Re: ${card.title}`, LIMITS.titleCharacters);
  const label = card.mine
    ? t("Add to this thread", "Añadir a este hilo")
    : t("Your reply", "Tu respuesta");
  return cardForm(visit, `/cards/${card.id}`, { reply: { title, label } });
}

export const threadRoutes: Route[] = [
  view("/cards/:id", threadPage),
  action("/cards/:id", threadPage, (visit) => sendForm(visit, { reply_to: visit.id }, threadPage)),
  action("/cards/:id/resolve", threadPage, async ({ relay, person, id }) => {
    await resolveCard(relay, person, id);
    return { to: "/", notice: "resolved" };
  }),
  action("/cards/:id/withdraw", threadPage, async ({ relay, person, id }) => {
    await withdrawCard(relay, person, id);
    return { to: "/sent", notice: "withdrawn" };
  }),
  action("/cards/:id/block", threadPage, async ({ relay, person, id }) => {
    await blockSender(relay, person, id);
    return { to: "/contacts", notice: "blocked" };
  }),
];
