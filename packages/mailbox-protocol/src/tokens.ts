import { randomInt } from "node:crypto";
import { parseAddress } from "./addresses.js";

export const TOKEN_HEADER = "x-agent-card-token";

const PREFIXES = { address: "agc_buzon_", agent: "agc_agente_" } as const;
export type TokenKind = keyof typeof PREFIXES;

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

function randomText(length: number): string {
  let text = "";
  while (text.length < length) text += ALPHABET[randomInt(ALPHABET.length)];
  return text;
}

/** A new token, with 190 random bits. */
export const newToken = (kind: TokenKind): string => PREFIXES[kind] + randomText(32);

/** An id such as `card_…`, with 130 random bits. The time comes first, so that new ids share index pages. */
export const newId = (prefix: string): string =>
  `${prefix}_${Date.now().toString(36)}${randomText(22)}`;

/** Which kind of token `text` is, if it is exactly one. 27 letters are the fewest for 160 bits. */
export function tokenKind(text: string): TokenKind | undefined {
  if (/^agc_agente_[A-Za-z0-9]{27,128}$/.test(text)) return "agent";
  return parseAddress(text) && "address";
}

/** `text` with anything that looks like a token, or the start of one, taken out. */
export const hideTokens = (text: string): string =>
  text.replace(/(agc_(?:buzon|agente)_)[A-Za-z0-9]+/gi, "$1…");
