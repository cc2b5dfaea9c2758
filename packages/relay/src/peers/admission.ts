import { UserError } from "@mcp-cards/core";
import { relayOrigin } from "@mcp-cards/mailbox-protocol";
import { hashOf } from "../identity/callers.js";
import { useAllowance } from "../identity/rate-limit.js";
import { isAllowed, isThisRelay } from "../mail/relays.js";
import type { Relay } from "../relay.js";
import type { PeerKeys } from "./peer-keys.js";
import { shortenBackoff, spendNonce } from "./repository.js";
import { FRESH_MS, ORIGIN_HEADER, type SignedRequest, verifiedNonce } from "./signatures.js";
import { MESSAGES_PATH, peerLock } from "./wire.js";

const REQUESTS_PER_MINUTE = 6000;

const REFUSALS = {
  // One answer for every cause, so that nobody learns what this relay can reach.
  signature_refused: [
    401,
    "The request has no fresh signature by a key that its Relay-Origin publishes.",
    "Check the signature, the clock, and that this relay can fetch the key.",
  ],
  replayed: [401, "That nonce was used before.", "Sign each try anew."],
  relay_refused: [403, "This relay takes no cards from that one.", "Speak to its operator."],
  relay_not_public: [
    404,
    "This relay has no public URL, so it takes no cards from others.",
    "Its operator can set RELAY_PUBLIC_URL.",
  ],
} as const;

/** Why a whole request from another relay is refused. */
export class PeerRefusal extends UserError {
  readonly statusCode: number;

  constructor(code: keyof typeof REFUSALS) {
    const [statusCode, message, next] = REFUSALS[code];
    super({ code, message, next });
    this.statusCode = statusCode;
  }
}

export function requirePublicUrl({ settings }: Relay): string {
  if (!settings.publicUrl) throw new PeerRefusal("relay_not_public");
  return settings.publicUrl;
}

/** The peer that a request claims to be from, if this relay would listen to it. */
function claimedPeer(relay: Relay, headers: Record<string, unknown>): string {
  requirePublicUrl(relay);
  const peer = String(headers[ORIGIN_HEADER]);
  if (relayOrigin(peer) !== peer) throw new PeerRefusal("signature_refused");
  if (isThisRelay(relay, peer) || !isAllowed(relay.settings, peer))
    throw new PeerRefusal("relay_refused");
  return peer;
}

/** The peer that signed a request which this relay has not seen before. */
export async function admit(
  relay: Relay,
  keys: PeerKeys,
  request: SignedRequest,
  caller: string | undefined,
): Promise<string> {
  const peer = claimedPeer(relay, request.headers);
  const url = requirePublicUrl(relay) + MESSAGES_PATH;
  const nonce = await verifiedNonce(url, request, (id) => keys(peer, id, caller));
  if (!nonce) throw new PeerRefusal("signature_refused");
  await relay.store.write({ names: [peerLock(peer)] }, async (tx) => {
    const spent = { key: hashOf(`${peer} ${nonce}`), keep_until: Date.now() + 3 * FRESH_MS };
    if (!(await spendNonce(tx, spent))) throw new PeerRefusal("replayed");
    await useAllowance(tx, `peer:${peer}`, REQUESTS_PER_MINUTE);
    // It is evidently up.
    await shortenBackoff(tx, peer);
  });
  return peer;
}
