import { revealInvisible } from "@mcp-cards/core";
import type { CardContent, CardSummary, SentCard } from "@mcp-cards/mailbox-protocol";
import { FORM, type Language } from "./wording.js";

export interface Part {
  label: string;
  text: string;
}

/** Every piece of text in a card, under our own label, with invisible characters spelled out. */
export function partsOf(content: CardContent, language: Language): Part[] {
  const words = FORM[language];
  const parts: [string, string | undefined][] = [
    [words.title, content.title],
    [words.kind, content.kind],
    [words.due, content.due],
    [words.body, content.body],
    [words.context, content.context],
  ];
  for (const [index, { name, text, path }] of (content.attachments ?? []).entries())
    parts.push([`${words.attachment} ${index + 1}`, name], [words.text, text], [words.path, path]);
  return parts.flatMap(([label, text]) => (text ? { label, text: revealInvisible(text) } : []));
}

/** Each line of text is quoted, so that none can pass for a label. */
export const quoted = (parts: readonly Part[]): string =>
  parts.map(({ label, text }) => `${label}:\n> ${text.replaceAll("\n", "\n> ")}`).join("\n");

export const minuteOf = (time: string): string => `${time.slice(0, 16)}Z`;

export function factsOf(card: CardSummary | SentCard, state: string): string {
  const { id, kind, sent_at, due, lapsed, reply_to } = card;
  const facts = [id, state, kind, minuteOf(sent_at)];
  if (due) facts.push(lapsed ? `LAPSED, was due ${due}` : `due ${due}`);
  if (reply_to) facts.push(`reply to ${reply_to}`);
  return facts.join(" | ");
}

/** Outside text: it belongs inside a fence. */
export function headOf(card: CardSummary): string {
  const sender = card.from
    ? JSON.stringify(card.from)
    : "an unverified sender (cannot be answered)";
  const via = card.via ? `, through your address ${JSON.stringify(card.via)}` : "";
  return `${factsOf(card, card.state)}\n  From: ${card.mine ? "you" : sender + via}`;
}

/** Outside text: it belongs inside a fence. */
export const summaryOf = (card: CardSummary): string => `${headOf(card)}\n  Title: ${card.title}`;

export const nextPage = (cursor: string | number | undefined): string[] =>
  cursor === undefined ? [] : [`There is more: call again with cursor "${cursor}".`];
