/** An address as people hand it out: a secret, and the relay that knows it. */
export interface Address {
  secret: string;
  /** An origin. Without one, the address is for whichever relay it is given to. */
  relay: string | undefined;
}

const ADDRESS = /^(agc_buzon_[A-Za-z0-9]{27,128})(?:@(.+))?$/;
const RELAY = /^(https?:\/\/)?(?:[\w.-]{1,254}|\[[\da-f:.]{2,45}\])(?::\d{1,5})?\/?$/i;

/** Stands where a relay's name would, after a name of this relay's that holds an @ of its own. */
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

export const formatAddress = ({ secret, relay }: Address): string =>
  relay ? `${secret}@${relay.replace(/^https:\/\//, "")}` : secret;
