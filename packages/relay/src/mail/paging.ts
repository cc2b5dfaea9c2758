import { createHmac } from "node:crypto";
import { ApiError } from "../errors.js";
import type { Caller } from "../identity/callers.js";
import type { Relay } from "../relay.js";
import type { Card } from "./repository.js";

// A cursor is the place of a page's last card, so cards that arrive later shift nothing. Places
// count everyone's cards, so it is enciphered. The protocol allows it 15 digits, which no standard
// cipher's block fits: this is a Feistel network over 48 bits.

const HALF = 2 ** 24;
const ROUNDS = [0, 1, 2, 3, 4, 5, 6, 7];
// Far above any real place, and far below nearly all that a made-up cursor deciphers to.
const MAX_PLACE = 2 ** 36;

/** With the rounds reversed, it undoes itself. */
function permute({ secret }: Relay, caller: Caller, value: number, rounds: number[]): number {
  let [left, right] = [Math.floor(value / HALF), value % HALF];
  for (const round of rounds) {
    const hmac = createHmac("sha256", secret).update(
      `cursor:${caller.accountId}:${round}:${right}`,
    );
    [left, right] = [right, left ^ hmac.digest().readUIntBE(0, 3)];
  }
  return right * HALF + left;
}

export function placeOf(relay: Relay, caller: Caller, cursor: string | undefined): number {
  if (cursor === undefined) return Number.MAX_SAFE_INTEGER;
  const place = permute(relay, caller, Number(cursor), ROUNDS.toReversed());
  if (Number(cursor) < HALF * HALF && place < MAX_PLACE) return place;
  const detail = "cursor: must be a cursor from the page before.";
  throw new ApiError("invalid_request", { detail });
}

/** `found` is newest first, and longer than `limit` if there is another page. */
export function pageOf(
  relay: Relay,
  caller: Caller,
  found: Card[],
  limit: number,
): { page: Card[]; cursor: string | undefined } {
  const page = found.slice(0, limit);
  const last = found.length > limit ? page.at(-1) : undefined;
  return { page, cursor: last && String(permute(relay, caller, last.seq, ROUNDS)) };
}
