import { hash, type KeyObject, randomUUID } from "node:crypto";
import {
  createSigner,
  createVerifier,
  httpbis,
  type SignatureParameters,
  type VerifyingKey,
} from "http-message-signatures";
import type { OwnKey } from "./own-key.js";

// RFC 9421. The target is covered, so a request counts at no relay but the one that it was made for.

export const ORIGIN_HEADER = "relay-origin";
/** How far a signature's time may be from this relay's, either way. */
export const FRESH_MS = 5 * 60_000;

const FIELDS = ["@method", "@target-uri", "content-digest", ORIGIN_HEADER];
const PARAMETERS = ["created", "nonce", "keyid"];

const digestOf = (body: string | Buffer): string => `sha-256=:${hash("sha256", body, "base64")}:`;

/** The headers of a POST from the relay at `origin`. */
export async function signedHeaders(
  { privateKey, published }: OwnKey,
  origin: string,
  url: string,
  body: string,
): Promise<Record<string, string>> {
  const headers: Record<string, string> = {
    "content-type": "application/json",
    "content-digest": digestOf(body),
    [ORIGIN_HEADER]: origin,
  };
  const signed = await httpbis.signMessage(
    {
      key: createSigner(privateKey, "ed25519", published.kid),
      fields: FIELDS,
      params: [...PARAMETERS, "alg"],
      paramValues: { nonce: randomUUID() },
    },
    { method: "POST", url, headers },
  );
  return signed.headers;
}

export interface SignedRequest {
  headers: Record<string, string | string[]>;
  body: Buffer;
}

/** The nonce of a POST to `url` that has one signature, fresh and good. `keyOf` is asked last. */
export async function verifiedNonce(
  url: string,
  { headers, body }: SignedRequest,
  keyOf: (id: string) => Promise<KeyObject | undefined>,
): Promise<string | undefined> {
  const digests = String(headers["content-digest"]).split(/\s*,\s*/);
  if (!digests.includes(digestOf(body))) return undefined;
  const nonces: string[] = [];
  async function keyLookup({
    created,
    nonce,
    keyid,
  }: SignatureParameters): Promise<VerifyingKey | null> {
    const isFresh = Math.abs(Date.now() - Number(created)) <= FRESH_MS;
    const isWhole =
      typeof keyid === "string" && typeof nonce === "string" && /^.{16,128}$/.test(nonce);
    if (!isFresh || !isWhole || nonces.push(nonce) > 1) return null;
    return {
      algs: ["ed25519"],
      async verify(data, signature) {
        const key = await keyOf(keyid);
        return key !== undefined && createVerifier(key, "ed25519")(data, signature);
      },
    };
  }
  const isGood = await httpbis
    .verifyMessage(
      {
        keyLookup,
        all: true,
        requiredFields: FIELDS,
        requiredParams: PARAMETERS,
        tolerance: FRESH_MS / 1000,
      },
      { method: "POST", url, headers },
    )
    // The library throws for each way in which a signature can be malformed.
    .catch(() => false);
  return isGood && nonces.length === 1 ? nonces[0] : undefined;
}
