import { cutText, defineSetting, revealInvisible, UsageError, UserError } from "@mcp-cards/core";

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

/** A message in the person's language. Wire values never pass through here. */
export function say(english: string, chinese: string): string {
  return usesChinese() ? chinese : english;
}

export type Wording = [cause: string, next: string];

export function refusal(code: string, english: Wording, chinese: Wording): UserError {
  const [message, next] = usesChinese() ? chinese : english;
  return new UserError({ code, message, next });
}

/** A refusal of a flag or a setting, which ends a command with status 2. */
export function usageRefusal(code: string, english: Wording, chinese: Wording): UsageError {
  return new UsageError(refusal(code, english, chinese).toJSON());
}

/** Someone's text, short and with its control characters escaped, to stand in a message. */
export function quoted(text: string): string {
  const short = text.length > MAX_QUOTED ? `${cutText(text, MAX_QUOTED)}…` : text;
  return JSON.stringify(short).replace(UNESCAPED_CONTROL, revealInvisible);
}
