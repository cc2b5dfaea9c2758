import {
  createPrivateKey,
  generateKeyPairSync,
  hash,
  type JsonWebKey,
  type KeyObject,
} from "node:crypto";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { storedValue, storeValue } from "../storage/values.js";

// The key is in no backup, so a backup cannot sign as the relay. After a move the relay makes a new
// one, which peers follow as they do any rotation.
const NAME = "signing_key";

export interface OwnKey {
  privateKey: KeyObject;
  published: { kty: "OKP"; crv: "Ed25519"; x: string; kid: string };
}

function keyOf(stored: string): OwnKey {
  const key = JSON.parse(stored) as JsonWebKey & { x: string };
  const own = { crv: "Ed25519", kty: "OKP", x: key.x } as const;
  // Its RFC 7638 thumbprint.
  const kid = hash("sha256", JSON.stringify(own), "base64url");
  return { privateKey: createPrivateKey({ key, format: "jwk" }), published: { ...own, kid } };
}

const storeNewKey = (tx: Db): Promise<string> =>
  storeValue(
    tx,
    NAME,
    JSON.stringify(generateKeyPairSync("ed25519").privateKey.export({ format: "jwk" })),
  );

/** Read each time, so that every instance follows a rotation at once. */
export async function ownKey({ store }: Relay): Promise<OwnKey> {
  const stored = (db: Db): Promise<string | undefined> => storedValue(db, NAME);
  return keyOf(
    (await store.read(stored)) ??
      (await store.write({ names: [NAME] }, async (tx) => (await stored(tx)) ?? storeNewKey(tx))),
  );
}

/** Replaces the key, and gives the new one's id. A request that is caught between the two is retried. */
export async function rotateKey({ store }: Relay): Promise<string> {
  const { published } = keyOf(await store.write({ names: [NAME] }, storeNewKey));
  await store.scrub();
  return published.kid;
}
