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
const LABELLED =
  /(?:(?:password|passwd|secret|token|api[ _-]?key|access[ _-]?key|contraseña|密码|密钥)["'`]?\s{0,3}(?:[:=：]|\bis\b|\bes\b|是)\s{0,3}["'`]?|\bBearer )([!#-&(-+\--:<-_a-~]{8,200})/gi;
const PLACEHOLDER =
  /^[$<{%[*]|^(?:x+|pass(?:word)?|secret|changeme)$|example|your[_-]|placeholder|redacted/i;

/** What kind of credential `text` seems to hold, if any. Saying where one is kept is fine. */
export function credentialIn(text: string): string | undefined {
  const known = Object.entries(KNOWN_SHAPES).find(([, shape]) => shape.test(text));
  if (known) return known[0];
  for (const [, user, password = ""] of text.matchAll(URL_PASSWORD)) {
    if (password !== user && !PLACEHOLDER.test(password)) return "a password in a URL";
  }
  for (const [, value = ""] of text.matchAll(LABELLED)) {
    if (looksSecret(value.replace(/[.)]+$/, ""))) return "a password or token";
  }
  return undefined;
}

function looksSecret(value: string): boolean {
  const isNameOrPlace =
    /^[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$|^[~./]|:\/\/|\w\(|^[a-z][\w-]*(?:[./][A-Za-z][\w-]*)+$/.test(
      value,
    );
  // Such as "base64-encoded" or "256-bit".
  const isWords = /^(?:[a-z]+\d{0,3}|\d{1,4})(?:-[a-z]+\d{0,3})+$/i.test(value);
  return (
    /\d/.test(value) &&
    /[a-z]/i.test(value) &&
    !isNameOrPlace &&
    !isWords &&
    !PLACEHOLDER.test(value)
  );
}
