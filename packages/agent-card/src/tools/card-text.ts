import { revealInvisible } from "@mcp-cards/core";
import type { CardContent, CardSummary, SentCard } from "@mcp-cards/mailbox-protocol";
import type { Translator } from "../messages/translators.js";

export interface Part {
  label: string;
  text: string;
}

/** Every piece of text in a card, under our own label, with invisible characters spelled out. */
export function partsOf(content: CardContent, t: Translator): Part[] {
  const parts: [string, string | undefined][] = [
    [t("form.title"), content.title],
    [t("form.kind"), content.kind],
    [t("form.due"), content.due],
    [t("form.body"), content.body],
    [t("form.context"), content.context],
  ];
  for (const [index, { name, text, path }] of (content.attachments ?? []).entries())
    parts.push(
      [`${t("form.attachment")} ${index + 1}`, name],
      [t("form.text"), text],
      [t("form.path"), path],
    );
  return parts.flatMap(([label, text]) => (text ? { label, text: revealInvisible(text) } : []));
}

/** Each line of text is quoted, so that none can pass for a label. */
export const quoted = (parts: readonly Part[]): string =>
  parts.map(({ label, text }) => `${label}:\n> ${text.replaceAll("\n", "\n> ")}`).join("\n");

export const minuteOf = (time: string): string => `${time.slice(0, 16)}Z`;

/** Until a card to another relay is picked up, how far it has got stands in place of `state`. */
export function factsOf(card: CardSummary | SentCard, state: string, t: Translator): string {
  const { id, kind, sent_at, due, lapsed, reply_to, delivery, reason } = card;
  const isPickedUp = card.state === "read" || card.state === "resolved";
  const progress = delivery && !isPickedUp ? t(`delivery.${delivery}`) : state;
  const facts = [id, progress, kind, minuteOf(sent_at)];
  if (due) facts.push(t(lapsed ? "card.lapsed" : "card.due", due));
  if (reply_to) facts.push(t("card.reply_to", reply_to));
  return facts.join(" | ") + (reason ? `\n  ${t("delivery.reason", reason)}` : "");
}

/** Outside text: it belongs inside a fence. */
export function headOf(card: CardSummary, t: Translator): string {
  const elsewhere = card.relay ? t("card.other_relay") : "";
  const sender = card.from ? JSON.stringify(card.from) + elsewhere : t("card.unverified");
  const via = card.via ? t("card.via", JSON.stringify(card.via)) : "";
  return `${factsOf(card, t(`state.${card.state}`), t)}\n  ${t("card.from", card.mine ? t("card.you") : sender + via)}`;
}

/** Outside text: it belongs inside a fence. */
export const summaryOf = (card: CardSummary, t: Translator): string =>
  `${headOf(card, t)}\n  ${t("card.title", card.title)}`;

export const nextPage = (cursor: string | number | undefined, t: Translator): string[] =>
  cursor === undefined ? [] : [t("list.more", String(cursor))];
