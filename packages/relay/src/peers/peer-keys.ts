import { createPublicKey, type KeyObject } from "node:crypto";
import * as z from "zod";
import { log } from "../log.js";
import { type GuardedClient, RequestFailure } from "../network/client.js";
import { jsonIn, KEYS_PATH } from "./wire.js";

// Anyone can make the relay look for a key, so all of this is bounded, and none of it is stored.

const TRUSTED_MS = 10 * 60_000;
const BETWEEN_FETCHES_MS = 5000;
const FETCH_TIMEOUT_MS = 5000;
const MAX_PEERS = 2000;
const FETCHES_PER_MINUTE = { caller: 30, strangers: 300, acquainted: 300 };

const KeySet = z.object({ keys: z.array(z.unknown()).max(10) });
const Key = z.object({
  kty: z.literal("OKP"),
  crv: z.literal("Ed25519"),
  x: z.base64url().length(43),
  kid: z.string().max(200),
});

interface Known {
  keys: Map<string, KeyObject>;
  trustedUntil: number;
  triedAt: number;
  fetching?: Promise<void>;
}

/** Gives the key that `peer` publishes under `id`. `caller` is the network that asks, if known. */
export type PeerKeys = (
  peer: string,
  id: string,
  caller: string | undefined,
) => Promise<KeyObject | undefined>;

export function peerKeys(client: GuardedClient): PeerKeys {
  const peers = new Map<string, Known>();
  let minute = { endsAt: 0, used: new Map<string, number>() };

  /** Strangers have their own allowance, so that made-up names cannot keep a known peer out. */
  function mayFetch(known: Known | undefined, caller: string | undefined): boolean {
    if (known && Date.now() < known.triedAt + BETWEEN_FETCHES_MS) return false;
    if (Date.now() >= minute.endsAt) minute = { endsAt: Date.now() + 60_000, used: new Map() };
    const group = known?.keys.size ? "acquainted" : "strangers";
    const limits: [string, number][] = [[group, FETCHES_PER_MINUTE[group]]];
    if (caller) limits.push([caller, FETCHES_PER_MINUTE.caller]);
    if (limits.some(([name, limit]) => (minute.used.get(name) ?? 0) >= limit)) return false;
    for (const [name] of limits) minute.used.set(name, (minute.used.get(name) ?? 0) + 1);
    return true;
  }

  function makeRoom(): void {
    if (peers.size < MAX_PEERS) return;
    const all = [...peers];
    const [oldest] = all.find(([, { keys }]) => keys.size === 0) ?? all[0] ?? [""];
    peers.delete(oldest);
  }

  function refresh(peer: string): void {
    const known: Known = peers.get(peer) ?? { keys: new Map(), trustedUntil: 0, triedAt: 0 };
    peers.delete(peer);
    makeRoom();
    peers.set(peer, known);
    known.triedAt = Date.now();
    known.fetching = fetchKeys(client, peer).then((keys) => {
      if (keys) Object.assign(known, { keys, trustedUntil: Date.now() + TRUSTED_MS });
    });
  }

  function trusted(peer: string, id: string): KeyObject | undefined {
    const known = peers.get(peer);
    return known && Date.now() < known.trustedUntil ? known.keys.get(id) : undefined;
  }

  return async (peer, id, caller) => {
    const key = trusted(peer, id);
    if (key) return key;
    if (mayFetch(peers.get(peer), caller)) refresh(peer);
    await peers.get(peer)?.fetching;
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
