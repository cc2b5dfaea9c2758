import { createHmac, randomBytes } from "node:crypto";
import { newToken } from "@mcp-cards/mailbox-protocol";
import { hashOf } from "../identity/callers.js";
import { LIFETIMES_MS } from "./limits.js";
import type { Connection } from "./repository.js";

// A refresh token is its family's secret and then a part of its own. So one row recognises every
// token that a chain ever had, and only someone who held one of them can set off reuse detection.
// Like every secret here it has the form of an agent token, which logs, errors and names refuse.

const OWN_CHARACTERS = 40;

export type Chain = Pick<Connection, "refresh_hash" | "previous_hash" | "salt" | "rotated_at">;

export interface Rotation {
  token: string;
  chain: Chain;
}

const familyOf = (token: string): string => token.slice(0, -OWN_CHARACTERS);

export const familyHashOf = (token: string): string => hashOf(familyOf(token));

const randomPart = (): string => randomBytes(OWN_CHARACTERS / 2).toString("hex");

const successorOf = (token: string, salt: string): string =>
  familyOf(token) + createHmac("sha256", token).update(salt).digest("hex").slice(0, OWN_CHARACTERS);

export function startChain(now: number): Rotation {
  const token = newToken("agent") + randomPart();
  const chain = { refresh_hash: hashOf(token), previous_hash: null, salt: null, rotated_at: now };
  return { token, chain };
}

/** What follows `token`, which is of this chain's family. Undefined means that it was copied. */
export function rotate(chain: Chain, token: string, now: number): Rotation | undefined {
  const hash = hashOf(token);
  const isPrevious = hash === chain.previous_hash;
  // Two refreshes at once get one token, so it does not matter which reply the host keeps.
  if (isPrevious && chain.salt && now - chain.rotated_at < LIFETIMES_MS.refreshGrace)
    return { token: successorOf(token, chain.salt), chain };
  // Later, the reply was lost. Its token is replaced, and gives away whoever did get it.
  if (!isPrevious && hash !== chain.refresh_hash) return undefined;
  const salt = randomPart();
  const next = successorOf(token, salt);
  return {
    token: next,
    chain: { refresh_hash: hashOf(next), previous_hash: hash, salt, rotated_at: now },
  };
}
