import { revealInvisible, UserError } from "@mcp-cards/core";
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
  webUrl: string;
}

/** What the person is shown: all of the card. One that is too long for a form is refused. */
export function reviewText({ recipient, replyTo, content, language, webUrl }: Review): string {
  const parts = partsOf(content, language);
  const characters = parts.reduce((sum, { text }) => sum + [...text].length, 0);
  const lines = parts.reduce((sum, { text }) => sum + text.split("\n").length, 0);
  if (characters > MAX_CHARACTERS || lines > MAX_LINES) {
    throw new UserError({
      code: "too_long_to_review",
      message: `Not sent: at ${characters} characters and ${lines} lines, the card is too long for the person to review here (the limits are ${MAX_CHARACTERS} and ${MAX_LINES}), and it is never shortened.`,
      next: `There are three ways: the person sends it from the web screen at ${webUrl}; split it into several cards; or attach a path that the other person can read in place of the text.`,
    });
  }
  const words = FORM[language];
  const head: Part[] = [{ label: words.to, text: revealInvisible(recipient) }];
  if (replyTo) head.push({ label: words.replyTo, text: replyTo });
  return `${words.ask}\n\n${quoted([...head, ...parts])}`;
}
