/** Credentials that can be recognised by their format, by name. Each pattern matches the whole secret. */
export const TOKEN_FORMS: Readonly<Record<string, RegExp>> = {
  "a private key": /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^"]*/g,
  "a GitHub token": /\b(?:gh[pousr]|github_pat)_(?=[a-z_]{0,40}[A-Z\d]|[a-z]{30})\w{20,}/g,
  "a GitLab token": /\bglpat-[\w-]{20,}/g,
  "an AWS access key": /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  "a Google API key": /\bAIza[\w-]{20,}/g,
  "a Slack token": /\bxox[abeprs]-[\w-]{10,}|(?<=hooks\.slack\.com\/services\/)\w+\/\w+\/\w{16,}/g,
  "an API key": /\b(?:sk-|[sr]k_(?:live|test)_)(?=[a-z_-]{0,40}[A-Z\d]|[a-z]{30})[\w-]{20,}/g,
  "a package registry token": /\b(?:(?:npm|hf)_[A-Za-z0-9]{30,}|pypi-[\w-]{50,})/g,
  "a mailbox token or address": /\bagc_(?:agente|buzon)_[A-Za-z0-9]{16,}/g,
  "a signed token": /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/g,
};
