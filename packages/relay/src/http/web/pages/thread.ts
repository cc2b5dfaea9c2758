import { cutText, type Html, type HtmlValue, html } from "@mcp-cards/core";
import { type CardSummary, LIMITS } from "@mcp-cards/mailbox-protocol";
import { ApiError } from "../../../errors.js";
import { blockSender } from "../../../mail/blocks.js";
import { isReceivedBy } from "../../../mail/cards.js";
import { countsOf } from "../../../mail/inbox.js";
import { readThread, reopenCard, resolveCard, type ThreadSide } from "../../../mail/reading.js";
import { recipientsOf } from "../../../mail/recipients.js";
import { checkTarget } from "../../../mail/routing.js";
import { withdrawCard } from "../../../mail/sent.js";
import {
  cardText,
  deletedTag,
  deliveryNote,
  dueTag,
  kindNames,
  recipientName,
  senderOf,
  stateTag,
  tag,
} from "../parts/card.js";
import { cardForm, cardFormButton, SEND_ON_ENTER, sendForm } from "../parts/card-form.js";
import { button, withConfirmation } from "../parts/forms.js";
import { problemOf } from "../parts/problems.js";
import { joined, named, time } from "../parts/text.js";
import { pathWith } from "../paths.js";
import { type Answer, action, type MemberVisit, type Route, repeatable, view } from "../visit.js";

const EXCERPT_CHARACTERS = 240;

async function threadPage(visit: MemberVisit): Promise<Answer> {
  const { t, id, relay, person, back } = visit;
  // Read first, so that a card that crosses meanwhile is drawn again.
  const countsBefore = await countsOf(relay, person);
  const { stored, card, content, earlier, later } = await readThread(
    relay,
    person,
    id,
    EXCERPT_CHARACTERS + 1,
  );
  if (stored.state === "held") return { to: pathWith(`/drafts/${id}`, { back }) };
  const isReceived = isReceivedBy(stored, person);
  const recipient = (await recipientsOf(relay, person, [card])).get(id);
  const refused = await replyRefusal(visit);
  const hasCardForm = refused === undefined;
  const act = (verb: string, label: string, look?: string): Html =>
    hasCardForm
      ? cardFormButton(`/cards/${id}/${verb}`, label, look)
      : button(visit, `/cards/${id}/${verb}`, label, look);

  const facts = joined([
    time(visit, card.sent_at),
    !card.mine && card.via && html`${t("thread.through_your_address")} ${named(card.via)}`,
  ]);
  const actions = [
    hasCardForm && SEND_ON_ENTER,
    isReceived &&
      (card.state === "resolved"
        ? act("reopen", t("thread.reopen"))
        : act("resolve", t("thread.resolve"))),
    card.mine &&
      card.state === "unread" &&
      (stored.recipient_id || (stored.peer && card.delivery !== "failed")) &&
      act("withdraw", t("thread.withdraw")),
  ];
  const blockLabel = t("thread.block_the_sender");
  const block =
    !card.mine &&
    (stored.sender_id || stored.peer) &&
    withConfirmation(blockLabel, t("thread.block_consequence"), act("block", blockLabel, "danger"));
  const reply = hasCardForm
    ? replyForm(visit, card)
    : card.state !== "withdrawn" &&
      card.delivery !== "failed" &&
      html`<p class="note">${refused}</p>`;
  const article = html`<article class="card"><div class="from"><div><strong>${
    card.mine ? recipientName(visit, recipient) : senderOf(visit, card)
  }</strong><small>${facts}</small></div><div>${tag(kindNames(visit)[card.kind])} ${dueTag(visit, card)} ${
    (card.mine || card.state === "resolved") && stateTag(visit, card)
  } ${deletedTag(visit, recipient)}</div></div>${cardText(visit, content, "read")}</article>`;
  const body = html`<div class="top"><h1>${named(card.title)}</h1><div class="actions">${actions}</div></div>
    ${beyond(visit, earlier.cards[0], earlier.more, "thread.earlier")}${excerpts(visit, earlier)}
    ${card.delivery ? html`<div data-refreshed>${deliveryNote(visit, card)}${article}</div>` : article}
    ${excerpts(visit, later)}${beyond(visit, later.cards.at(-1), later.more, "thread.later")}
    ${reply}${block}`;
  // A form that is posted again leads here, whatever has become of its card.
  const withdrawn = card.delivery ? "withdrawing" : "withdrawn";
  const notice = visit.field("done") && card.state === "withdrawn" ? withdrawn : undefined;
  const counts = card.delivery && countsBefore;
  return {
    title: card.title,
    notice,
    counts,
    section: isReceived ? "/" : "/sent",
    hasCardForm,
    body,
  };
}

const pathOf = ({ back }: MemberVisit, { id }: CardSummary): string =>
  pathWith(`/cards/${id}`, { back });

/** A link to more of the thread. It opens the first or last card shown, with its neighbours. */
const beyond = (
  visit: MemberVisit,
  edge: CardSummary | undefined,
  more: number,
  words: "thread.earlier" | "thread.later",
): HtmlValue =>
  edge && more > 0 && html`<p><a href="${pathOf(visit, edge)}">${visit.t(words, more)}</a></p>`;

function excerpts(visit: MemberVisit, { cards }: ThreadSide): HtmlValue {
  const { t } = visit;
  const rows = cards.map((card) => {
    const text = card.body ?? card.title;
    const start = cutText(text, EXCERPT_CHARACTERS);
    return html`<li><a href="${pathOf(visit, card)}"><span><strong>${card.mine ? t("thread.you") : senderOf(visit, card)}</strong> ${card.state === "unread" && !card.mine && tag(t("common.unread"), "good")}${card.delivery && card.delivery !== "delivered" && stateTag(visit, card)}</span>${time(visit, card.sent_at)}<span class="excerpt">${named(start)}${start !== text && "…"}</span></a></li>`;
  });
  return rows.length > 0 && html`<ul class="thread">${rows}</ul>`;
}

/** Why the card cannot be answered, if it cannot. */
async function replyRefusal(visit: MemberVisit): Promise<string | undefined> {
  const { id, relay, person, cardUrl } = visit;
  // What was typed comes back even if the thread has just closed.
  if (cardUrl) return undefined;
  try {
    await checkTarget(relay, person, { reply_to: id });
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
  const label = card.mine ? t("thread.add_to_this_thread") : t("thread.your_reply");
  return cardForm(visit, `/cards/${card.id}`, { reply: { title, label } });
}

export const threadRoutes: Route[] = [
  view("/cards/:id", threadPage),
  repeatable("/cards/:id", threadPage, (visit) =>
    sendForm(visit, { reply_to: visit.id }, threadPage),
  ),
  action("/cards/:id/resolve", threadPage, async ({ relay, person, id, back }) => {
    await resolveCard(relay, person, id);
    return { to: back ?? "/", notice: "resolved", card: id };
  }),
  action("/cards/:id/reopen", threadPage, async ({ relay, person, id, back }) => {
    await reopenCard(relay, person, id);
    return { to: back ?? "/", notice: "reopened" };
  }),
  action("/cards/:id/withdraw", threadPage, async ({ relay, person, id, back }) => {
    const isDone = await withdrawCard(relay, person, id);
    return { to: back ?? "/sent", notice: isDone ? "withdrawn" : "withdrawing" };
  }),
  action("/cards/:id/block", threadPage, async ({ relay, person, id, back }) => {
    await blockSender(relay, person, id);
    return { to: back ?? "/", notice: "blocked" };
  }),
];
