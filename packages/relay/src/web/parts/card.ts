import { type Html, type HtmlValue, html, revealInvisible } from "@mcp-cards/core";
import {
  type CardContent,
  type CardState,
  type CardSummary,
  nameKey,
} from "@mcp-cards/mailbox-protocol";
import type { Recipient } from "../../mail/recipients.js";
import type { Visit } from "../visit.js";
import { day, named, time, withLinks } from "./text.js";

type Facts = Pick<CardSummary, "id" | "kind" | "state" | "sent_at" | "due" | "lapsed">;

export const kindNames = ({ t }: Visit): Record<Facts["kind"], string> => ({
  context: t("Context", "Contexto"),
  request: t("Request", "Petición"),
  answer: t("Answer", "Respuesta"),
});

export const tag = (words: HtmlValue, look = ""): Html =>
  html`<span class="tag ${look}">${words}</span>`;

/** What became of a card, as its sender sees it. */
export function stateTag({ t }: Visit, state: CardState): Html {
  const tags: Record<CardState, [words: string, look?: string]> = {
    unread: [t("Not picked up yet", "Aún sin recoger")],
    read: [t("Picked up", "Recogida"), "good"],
    resolved: [t("Resolved", "Resuelta"), "good"],
    withdrawn: [t("Withdrawn", "Retirada")],
    held: [t("Held", "Retenida"), "warn"],
    discarded: [t("Discarded", "Descartada")],
  };
  return tag(...tags[state]);
}

export function dueTag(visit: Visit, { due, lapsed }: Facts): HtmlValue {
  if (!due) return undefined;
  const when = due.includes("T") ? time(visit, due) : day(visit, due);
  const words = lapsed ? visit.t("Lapsed", "Vencida") : visit.t("Due", "Vence");
  return tag(html`${words} ${when}`, lapsed ? "bad" : "");
}

/** The label is a tag, which no account's name can imitate. */
export const senderOf = ({ t }: Visit, { from }: CardSummary): Html =>
  from === undefined ? tag(t("Unverified sender", "Remitente sin verificar"), "warn") : named(from);

/** The account always shows, since an agent may have chosen the label. */
export function recipientName({ t }: Visit, recipient: Recipient | undefined): HtmlValue {
  if (!recipient) return undefined;
  const { account, label } = recipient;
  const differs = label && nameKey(label) !== nameKey(account);
  return html`<span class="soft">${t("To", "Para")}</span> ${named(account)}${differs && html` <span class="soft">(${named(label)})</span>`}`;
}

export const deletedTag = ({ t }: Visit, recipient: Recipient | undefined): HtmlValue =>
  recipient?.isDeleted && tag(t("Account deleted", "Cuenta eliminada"), "warn");

interface RowParts {
  who: HtmlValue;
  title: string;
  tags?: HtmlValue;
  isNew?: boolean;
}

export function cardRow(visit: Visit, card: Facts, { who, title, tags, isNew }: RowParts): Html {
  const path = `/${card.state === "held" || card.state === "discarded" ? "drafts" : "cards"}/${card.id}`;
  return html`<li><a href="${path}" class="${isNew && "new"}">${
    isNew && html`<span class="unseen">${visit.t("Unread:", "Sin leer:")}</span>`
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
    const label = html`${t("Attachment", "Adjunto")} · <bdi>${revealInvisible(name)}</bdi>`;
    return text !== undefined && mode === "read"
      ? html`<details class="part"><summary>${label}</summary>${block(text, "text mono")}</details>`
      : html`<section class="part"><h2>${label}</h2>${block(text ?? path ?? "", "text mono")}</section>`;
  });
  return html`${block(body, "text body")}${
    context &&
    html`<section class="part"><h2>${t("Background", "Antecedentes")}</h2>${block(context, "text")}</section>`
  }${attached}`;
}
