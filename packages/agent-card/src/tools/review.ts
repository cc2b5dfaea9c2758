import { type FormSize, revealInvisible } from "@mcp-cards/core";
import type { CardContent } from "@mcp-cards/mailbox-protocol";
import { type Part, partsOf, quoted } from "./card-text.js";
import { FORM, type Language } from "./wording.js";

const MAX_CHARACTERS = 8000;
const MAX_LINES = 200;

interface Review {
  recipient: string;
  replyTo: string | undefined;
  content: CardContent;
  language: Language;
  formSize: FormSize | undefined;
}

/** What the person is shown: all of the card. Undefined if that is too long for a form. */
export function reviewText(review: Review): string | undefined {
  const { recipient, replyTo, content, language, formSize } = review;
  const parts = partsOf(content, language);
  const characters = parts.reduce((sum, { text }) => sum + [...text].length, 0);
  const lines = parts.reduce((sum, { text }) => sum + text.split("\n").length, 0);
  if (characters > MAX_CHARACTERS || lines > MAX_LINES) return undefined;
  if (formSize) return compactText(review, formSize);
  const words = FORM[language];
  const head: Part[] = [{ label: words.to, text: revealInvisible(recipient) }];
  if (replyTo) head.push({ label: words.replyTo, text: replyTo });
  return `${words.ask}\n\n${quoted([...head, ...parts])}`;
}

/** For a host that shows a few lines: each has our label, and none is wider than the screen. */
function compactText(review: Review, { lines, columns }: FormSize): string | undefined {
  const { recipient, replyTo, content, language } = review;
  const { kind, due, ...texts } = content;
  const words = FORM[language];
  const facts = [replyTo && words.reply, kind, due && `${words.due} ${due}`].filter(Boolean);
  const to = facts.length > 0 ? `${words.to} (${facts.join(", ")})` : words.to;
  const rows = [
    { label: to, text: revealInvisible(recipient) },
    ...partsOf(texts, language),
  ].flatMap(({ label, text }) =>
    wrapped(text, columns - label.length - 2).map((row) => `${label}> ${row}`),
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
