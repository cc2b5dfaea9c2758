import { cutText, defineSetting, revealInvisible, UsageError, UserError } from "@mcp-cards/core";
import { errors as enErrors } from "./messages/en/errors.js";
import { text as enText } from "./messages/en/text.js";
import type { Explanation } from "./messages/explanation.js";
import { errors as zhErrors } from "./messages/zh/errors.js";
import { text as zhText } from "./messages/zh/text.js";

const MAX_QUOTED = 100;
// JSON escapes only the controls below U+0020, and a terminal obeys these too.
const UNESCAPED_CONTROL = /[\p{Cc}\p{Bidi_Control}]/gu;

// Windows sets no locale variable. On Linux they are all there is, and asking loads locale data.
const systemLocale = (): string =>
  process.platform === "linux" ? "" : new Intl.Collator().resolvedOptions().locale;

export const languageSetting = defineSetting({
  variable: "ROLECARD_MCP_LANG",
  description: '"zh" gives Chinese messages, and any other value English.',
  defaultDescription: "the locale's",
});

function usesChinese(): boolean {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  const locale = languageSetting.read() || LC_ALL || LC_MESSAGES || LANG || systemLocale();
  return /^zh(?![a-z])/i.test(locale);
}

type Arguments<Entry> = Entry extends (...given: infer Given) => unknown ? Given : [];
type Translate<Catalogue, Result> = <Key extends keyof Catalogue & string>(
  key: Key,
  ...given: Arguments<Catalogue[Key]>
) => Result;

const words = (entry: unknown, given: unknown[]): unknown =>
  typeof entry === "function" ? entry(...given) : entry;

/** A message in the person's language. Wire values never pass through here. */
export const t: Translate<typeof enText, string> = (key, ...given) =>
  words((usesChinese() ? zhText : enText)[key], given) as string;

export const refusal: Translate<typeof enErrors, UserError> = (key, ...given) =>
  new UserError({
    code: key.replace(/\..*/, ""),
    ...(words((usesChinese() ? zhErrors : enErrors)[key], given) as Explanation),
  });

/** A refusal of a flag or a setting, which ends a command with status 2. */
export const usageRefusal: Translate<typeof enErrors, UsageError> = (key, ...given) =>
  new UsageError(refusal(key, ...given).toJSON());

/** Someone's text, short and with its control characters escaped, to stand in a message. */
export function quoted(text: string): string {
  const short = text.length > MAX_QUOTED ? `${cutText(text, MAX_QUOTED)}…` : text;
  return JSON.stringify(short).replace(UNESCAPED_CONTROL, revealInvisible);
}

/** The first `max` of them, each quoted. */
export const quotedList = (texts: readonly string[], max = texts.length): string =>
  texts.slice(0, max).map(quoted).join(", ") + (texts.length > max ? ", …" : "");
