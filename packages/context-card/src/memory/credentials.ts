const KNOWN_SHAPES: Record<string, RegExp> = {
  "a private key": /-----BEGIN [A-Z ]{0,20}PRIVATE KEY/,
  "a GitHub token": /\b(?:gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,})/,
  "a GitLab token": /\bglpat-[\w-]{20,}/,
  "an AWS access key": /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  "a Google API key": /\bAIza[\w-]{30,}/,
  "a Slack token": /\bxox[abeprs]-[A-Za-z0-9-]{10,}|hooks\.slack\.com\/services\/\w+\/\w+\/\w{16,}/,
  "an API key":
    /\b(?:sk-(?:[a-z0-9]{2,8}-){0,2}(?=[\w-]{0,200}[A-Za-z0-9]{16})[\w-]{20,}|[sr]k_(?:live|test)_[A-Za-z0-9]{16,})/,
  "a package registry token": /\b(?:npm_[A-Za-z0-9]{30,}|pypi-[\w-]{50,}|hf_[A-Za-z0-9]{30,})/,
  "a mailbox token or address": /\bagc_(?:agente|buzon)_[A-Za-z0-9]{16,}/,
  "a signed token": /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/,
};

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
  const known = Object.entries(KNOWN_SHAPES).find(([, shape]) => shape.test(text));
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
