import { revealInvisible } from "@mcp-cards/core";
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
}

/** What the person is shown: all of the card. Undefined if that is too long for a form. */
export function reviewText({ recipient, replyTo, content, language }: Review): string | undefined {
  const parts = partsOf(content, language);
  const characters = parts.reduce((sum, { text }) => sum + [...text].length, 0);
  const lines = parts.reduce((sum, { text }) => sum + text.split("\n").length, 0);
  if (characters > MAX_CHARACTERS || lines > MAX_LINES) return undefined;
  const words = FORM[language];
  const head: Part[] = [{ label: words.to, text: revealInvisible(recipient) }];
  if (replyTo) head.push({ label: words.replyTo, text: replyTo });
  return `${words.ask}\n\n${quoted([...head, ...parts])}`;
}
