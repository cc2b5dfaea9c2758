import { type Html, type HtmlValue, html, revealInvisible } from "@mcp-cards/core";
import {
  type CardContent,
  type CardState,
  type CardSummary,
  nameKey,
} from "@mcp-cards/mailbox-protocol";
import { isUnnamed } from "../../../mail/names.js";
import type { Recipient } from "../../../mail/recipients.js";
import { pathWith } from "../paths.js";
import type { Visit } from "../visit.js";
import { day, named, time, withLinks } from "./text.js";

type Facts = Pick<CardSummary, "id" | "kind" | "state" | "sent_at" | "due" | "lapsed">;

export const kindNames = ({ t }: Visit): Record<Facts["kind"], string> => ({
  context: t("card.context"),
  request: t("card.request"),
  answer: t("card.answer"),
});

export const tag = (words: HtmlValue, look = ""): Html =>
  html`<span class="tag ${look}">${words}</span>`;

/** What became of a card, as its sender sees it. */
export function stateTag(
  { t }: Visit,
  { state, delivery }: Pick<CardSummary, "state" | "delivery">,
): Html {
  if (delivery && delivery !== "delivered")
    return tag(t(`delivery.${delivery}`), delivery === "failed" ? "bad" : "warn");
  if (delivery && state === "unread")
    return html`${tag(t("delivery.delivered"), "good")} ${tag(t("card.not_picked_up_yet"))}`;
  const tags: Record<CardState, [words: string, look?: string]> = {
    unread: [t("card.not_picked_up_yet")],
    read: [t("card.picked_up"), "good"],
    resolved: [t("card.resolved"), "good"],
    withdrawn: [t("card.withdrawn")],
    held: [t("card.held"), "warn"],
    discarded: [t("card.discarded")],
  };
  return tag(...tags[state]);
}

/** Why a card to another relay is not where its sender wants it. */
export const deliveryNote = ({ t }: Visit, { delivery, reason }: CardSummary): HtmlValue =>
  delivery &&
  delivery !== "delivered" &&
  html`<p class="note ${delivery === "failed" ? "bad" : "warn"}">${t(`delivery.${delivery}_note`)} ${reason && t("delivery.reason", reason)}</p>`;

export function dueTag(visit: Visit, { due, lapsed }: Facts): HtmlValue {
  if (!due) return undefined;
  const when = due.includes("T") ? time(visit, due) : day(visit, due);
  const words = lapsed ? visit.t("card.lapsed") : visit.t("card.due");
  return tag(html`${words} ${when}`, lapsed ? "bad" : "");
}

/** The label is a tag, which no account's name can imitate. */
export const senderOf = ({ t }: Visit, { from }: CardSummary): Html =>
  from === undefined ? tag(t("card.unverified_sender"), "warn") : personName({ t }, from);

/** A relay's name stands apart from the person's, so that no direction of writing can mix them. */
export function personName({ t }: Pick<Visit, "t">, name: string): Html {
  const at = name.lastIndexOf("@");
  if (at < 0) return named(name);
  const relay = named(name.slice(at + 1));
  return isUnnamed(name)
    ? html`${t("delivery.someone_at")} ${relay}`
    : html`${named(name.slice(0, at))}<wbr>@${relay}`;
}

/** A list may cut a long name short of its relay. */
export const relayTag = ({ t }: Visit, { relay }: CardSummary): HtmlValue =>
  relay && tag(t("delivery.other_relay"));

/** The account always shows, since an agent may have chosen the label. */
export function recipientName({ t }: Visit, recipient: Recipient | undefined): HtmlValue {
  if (!recipient) return undefined;
  const { account, label } = recipient;
  const differs = label && nameKey(label) !== nameKey(account);
  return html`<span class="soft">${t("common.to")}</span> ${personName({ t }, account)}${differs && html` <wbr><span class="soft">(${named(label)})</span>`}`;
}

export const deletedTag = ({ t }: Visit, recipient: Recipient | undefined): HtmlValue =>
  recipient?.isDeleted && tag(t("card.account_deleted"), "warn");

interface RowParts {
  who: HtmlValue;
  title: string;
  tags?: HtmlValue;
  isNew?: boolean;
  back?: string | undefined;
}

export function cardRow(
  visit: Visit,
  card: Facts,
  { who, title, tags, isNew, back }: RowParts,
): Html {
  const path = `/${card.state === "held" || card.state === "discarded" ? "drafts" : "cards"}/${card.id}`;
  return html`<li><a href="${pathWith(path, { back })}" class="${isNew && "new"}">${
    isNew && html`<span class="unseen">${visit.t("card.unread")}</span>`
  }<span class="who">${who}</span><span class="title">${named(title)} ${
    card.kind === "request" && tag(kindNames(visit).request)
  } ${dueTag(visit, card)} ${tags}</span>${time(visit, card.sent_at)}</a></li>`;
}

/** All of a card's text. For a `review` nothing is folded, linked or left invisible. */
export function cardText(
  { t }: Visit,
  { body, context, attachments = [] }: CardContent,
  mode: "read" | "review",
): Html {
  const draw = mode === "review" ? revealInvisible : withLinks;
  const block = (text: string, look: string): Html =>
    html`<div class="${look}" dir="auto">${draw(text)}</div>`;
  const attached = attachments.map(({ name, text, path }) => {
    const label = html`${t("common.attachment")} · <bdi>${revealInvisible(name)}</bdi>`;
    return text !== undefined && mode === "read"
      ? html`<details class="part"><summary>${label}</summary>${block(text, "text mono")}</details>`
      : html`<section class="part"><h2>${label}</h2>${block(text ?? path ?? "", "text mono")}</section>`;
  });
  return html`${block(body, "text body")}${
    context &&
    html`<section class="part"><h2>${t("card.background")}</h2>${block(context, "text")}</section>`
  }${attached}`;
}
