import { TOKEN_FORMS } from "@mcp-cards/core/internal";

const URL_PASSWORD = /:\/\/([^\s/:@]{0,100}):([^\s/@]{1,200})@/g;
const LABEL =
  /(pass(?:word|wd|phrase)?|pwd|contraseña|密码)|secret|token|(?:api|access|private|signing)[ _-]?key|密钥/;
const LINK =
  /(?:[_-]\w{1,20}){0,3}(?: (?:for|of|to|on|in)(?: [\w.-]{1,30}){1,3}?)?["'`]?\s{0,3}(?:[:=：]|\bis\b|\bes\b|是)\s{0,3}["'`]?/;
const VALUE = /([!#-&(-+\--:<-_a-~]{8,200})/;
const LABELLED = new RegExp(
  `(?:(?:${LABEL.source})${LINK.source}|\\bBearer )${VALUE.source}`,
  "gi",
);
const PLACEHOLDER =
  /^[$<{%[*]|^(?:x+|pass(?:word)?|secret|changeme)$|example|your[_-]|placeholder|redacted/i;

/** What kind of credential `text` seems to hold, if any. Saying where one is kept is fine. */
export function credentialIn(text: string): string | undefined {
  const known = Object.entries(TOKEN_FORMS).find(([, form]) => text.search(form) >= 0);
  if (known) return known[0];
  for (const [, user, password = ""] of text.matchAll(URL_PASSWORD)) {
    if (password !== user && !PLACEHOLDER.test(password)) return "a password in a URL";
  }
  for (const [, passwordLabel, value = ""] of text.matchAll(LABELLED)) {
    if (looksSecret(value.replace(/[.)]+$/, ""), passwordLabel !== undefined))
      return "a password or token";
  }
  return undefined;
}

/** Names, paths and words have digits only at the end of a part. Random text has them anywhere. */
function looksSecret(value: string, isPassword: boolean): boolean {
  if (PLACEHOLDER.test(value) || /:\/\/|\w\(/.test(value)) return false;
  const digitsInside = value.match(/\d[a-z]/gi)?.length ?? 0;
  if (/[./_-]/.test(value)) return digitsInside >= 2;
  // People choose passwords such as "summer2024".
  return digitsInside >= 1 || (isPassword && /\d/.test(value) && /[a-z]/i.test(value));
}
