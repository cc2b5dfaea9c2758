import { createPublicKey, type KeyObject } from "node:crypto";
import { LRUCache } from "lru-cache";
import * as z from "zod";
import { log } from "../log.js";
import { type GuardedClient, RequestFailure } from "../network/client.js";
import { jsonIn, KEYS_PATH } from "./wire.js";

// Anyone can make the relay look for a key, so all of this is bounded, and none of it is stored.

const TRUSTED_MS = 10 * 60_000;
const BETWEEN_FETCHES_MS = 5000;
const FETCH_TIMEOUT_MS = 5000;
const MAX_PEERS = 2000;
const FETCHES_PER_MINUTE = { caller: 30, unknown: 300, known: 300 };

const KeySet = z.object({ keys: z.array(z.unknown()).max(10) });
const Key = z.object({
  kty: z.literal("OKP"),
  crv: z.literal("Ed25519"),
  x: z.base64url().length(43),
  kid: z.string().max(200),
});

/** Gives the key that `peer` publishes under `id`. `caller` is the network that asks, if known. */
export type PeerKeys = (
  peer: string,
  id: string,
  caller: string | undefined,
) => Promise<KeyObject | undefined>;

export function peerKeys(client: GuardedClient): PeerKeys {
  // Apart, so that fetches which fail cannot push a known peer's keys out.
  const keySets = new LRUCache<string, { keys: Map<string, KeyObject>; trustedUntil: number }>({
    max: MAX_PEERS,
  });
  const fetches = new LRUCache<string, { startedAt: number; done: Promise<void> }>({
    max: MAX_PEERS,
  });
  let minute = { endsAt: 0, used: new Map<string, number>() };

  /** Unknown peers have their own allowance, so that made-up names cannot keep a known one out. */
  function mayFetch(peer: string, caller: string | undefined): boolean {
    if (Date.now() < (fetches.get(peer)?.startedAt ?? 0) + BETWEEN_FETCHES_MS) return false;
    if (Date.now() >= minute.endsAt) minute = { endsAt: Date.now() + 60_000, used: new Map() };
    const group = keySets.has(peer) ? "known" : "unknown";
    const limits: [string, number][] = [[group, FETCHES_PER_MINUTE[group]]];
    if (caller) limits.push([caller, FETCHES_PER_MINUTE.caller]);
    if (limits.some(([name, limit]) => (minute.used.get(name) ?? 0) >= limit)) return false;
    for (const [name] of limits) minute.used.set(name, (minute.used.get(name) ?? 0) + 1);
    return true;
  }

  async function refresh(peer: string): Promise<void> {
    const keys = await fetchKeys(client, peer);
    if (keys) keySets.set(peer, { keys, trustedUntil: Date.now() + TRUSTED_MS });
  }

  function trusted(peer: string, id: string): KeyObject | undefined {
    const set = keySets.get(peer);
    return set && Date.now() < set.trustedUntil ? set.keys.get(id) : undefined;
  }

  return async (peer, id, caller) => {
    const key = trusted(peer, id);
    if (key) return key;
    if (mayFetch(peer, caller)) fetches.set(peer, { startedAt: Date.now(), done: refresh(peer) });
    await fetches.get(peer)?.done;
    return trusted(peer, id);
  };
}

async function fetchKeys(
  client: GuardedClient,
  peer: string,
): Promise<Map<string, KeyObject> | undefined> {
  try {
    const { status, body } = await client.request(peer + KEYS_PATH, {
      timeoutMs: FETCH_TIMEOUT_MS,
    });
    const { keys } = KeySet.parse(status === 200 && jsonIn(body));
    const usable = keys.flatMap((key) => Key.safeParse(key).data ?? []);
    return new Map(usable.map((key) => [key.kid, createPublicKey({ key, format: "jwk" })]));
  } catch (error) {
    const code = error instanceof RequestFailure ? error.reason : "not_a_relay";
    log.info({ peer, code }, "could not get a relay's keys");
    return undefined;
  }
}
