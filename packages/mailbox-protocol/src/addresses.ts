/** An address as people hand it out: a secret, and the relay that knows it. */
export interface Address {
  secret: string;
  /** An origin. Without one, the address is for whichever relay it is given to. */
  relay: string | undefined;
}

const ADDRESS = /^(agc_buzon_[A-Za-z0-9]{27,128})(?:@(.+))?$/;
const RELAY =
  /^(https?:\/\/)?(?:[\p{L}\p{M}\p{N}_.-]{1,254}|\[[\da-f:.]{2,45}\])(?::\d{1,5})?\/?$/iu;
// An address looks like an e-mail address, so mail and chat programs wrap and link it like one.
const PASTED = /^[\s<("'`“‘]*(?:mailto:)?(\w+)(?:\s*(@)\s*(\S+?))?[\s>)"'`”’.,;]*$/i;
const MAX_PASTED_CHARACTERS = 500;

/** The suffix for a local name that contains an @, as in `"ana@example.com"@local`. */
export const THIS_RELAY = "local";

/** The origin of a relay that is written as a host, which means HTTPS, or as a URL. */
export function relayOrigin(text: string): string | undefined {
  const match = RELAY.exec(text);
  const url = match && URL.parse(match[1] ? text : `https://${text}`);
  if (!url) return undefined;
  // With a closing dot, one host would have two names.
  url.hostname = url.hostname.replace(/\.+$/, "");
  return url.hostname === THIS_RELAY || url.hostname.endsWith(".") ? undefined : url.origin;
}

/** What follows the @ in a sender's name: the host, and the port unless it is that of HTTPS. */
export function relayName(origin: string): string {
  const { protocol, host, port } = new URL(origin);
  return protocol === "http:" && !port ? `${host}:80` : host;
}

export function parseAddress(text: string): Address | undefined {
  const [, secret, named] = ADDRESS.exec(text) ?? [];
  const relay = named && relayOrigin(named);
  return secret && (!named || relay) ? { secret, relay } : undefined;
}

/** An address as a person pasted it: with spaces, quotes, brackets, `mailto:` or a full stop. */
export function parsePastedAddress(text: string): Address | undefined {
  if (text.length > MAX_PASTED_CHARACTERS) return undefined;
  const parts = PASTED.exec(text.replace(/\p{Cf}/gu, ""));
  return parts ? parseAddress(parts.slice(1).join("")) : undefined;
}

export const formatAddress = ({ secret, relay }: Address): string =>
  relay ? `${secret}@${relay.replace(/^https:\/\//, "")}` : secret;
