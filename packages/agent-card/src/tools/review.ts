import { type FormSize, revealInvisible } from "@mcp-cards/core";
import type { CardContent } from "@mcp-cards/mailbox-protocol";
import type { Translator } from "../messages/translators.js";
import { type Part, partsOf, quoted } from "./card-text.js";

const MAX_CHARACTERS = 8000;
const MAX_LINES = 200;

interface Review {
  recipient: string;
  replyTo: string | undefined;
  content: CardContent;
  t: Translator;
  formSize: FormSize | undefined;
}

/** What the person is shown: all of the card. Undefined if that is too long for a form. */
export function reviewText(review: Review): string | undefined {
  const { recipient, replyTo, content, t, formSize } = review;
  const parts = partsOf(content, t);
  const characters = parts.reduce((sum, { text }) => sum + [...text].length, 0);
  const lines = parts.reduce((sum, { text }) => sum + text.split("\n").length, 0);
  if (characters > MAX_CHARACTERS || lines > MAX_LINES) return undefined;
  if (formSize) return compactText(review, formSize);
  const head: Part[] = [{ label: t("form.to"), text: revealInvisible(recipient) }];
  if (replyTo) head.push({ label: t("form.reply_to"), text: replyTo });
  return `${t("form.ask")}\n\n${quoted([...head, ...parts])}`;
}

/** For a host that shows a few lines: each has our label, and none is wider than the screen. */
function compactText(review: Review, { lines, columns }: FormSize): string | undefined {
  const { recipient, replyTo, content, t } = review;
  const { kind, due, ...texts } = content;
  const facts = [replyTo && t("form.reply"), kind, due && `${t("form.due")} ${due}`].filter(
    Boolean,
  );
  const to = facts.length > 0 ? `${t("form.to")} (${facts.join(", ")})` : t("form.to");
  const rows = [{ label: to, text: revealInvisible(recipient) }, ...partsOf(texts, t)].flatMap(
    ({ label, text }) => wrapped(text, columns - label.length - 2).map((row) => `${label}> ${row}`),
  );
  return rows.length <= lines ? rows.join("\n") : undefined;
}

/** Counts anything but ASCII as two columns, which is never too few. */
function wrapped(text: string, columns: number): string[] {
  const rows: string[] = [];
  for (const line of text.replaceAll("\t", "  ").split("\n")) {
    let [row, width] = ["", 0];
    for (const character of line) {
      const own = character < "\x80" ? 1 : 2;
      if (width + own > columns) {
        rows.push(row);
        [row, width] = ["", 0];
      }
      row += character;
      width += own;
    }
    rows.push(row);
  }
  return rows;
}
