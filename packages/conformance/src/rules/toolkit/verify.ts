import { createPublicKey, type JsonWebKey, verify } from "node:crypto";
import type { JsonObject } from "@mcp-cards/core";
import { canonicalJson } from "../../json/canonical.js";
import type { JsonNode } from "../../json/node.js";
import { instantOf } from "./formats.js";

function verifies(input: string, signature: string, jwk: JsonWebKey): boolean {
  try {
    const key = createPublicKey({ key: jwk, format: "jwk" });
    const bytes = Buffer.from(signature, "base64url");
    return verify("sha256", Buffer.from(input), { key, dsaEncoding: "ieee-p1363" }, bytes);
  } catch {
    return false;
  }
}

/** Why an ES256 signature on `signed` does not hold, or undefined if it does. */
export function signatureFault(signed: JsonNode, kid: string, did: JsonNode): string | undefined {
  const signature = signed.get("signature");
  const signer = signature.get("signer").text;
  if (did.get("id").value !== signer) return "its signer publishes no DID document of that name";
  const isKey = ({ text }: JsonNode): boolean => text === kid || `${signer}${text}` === kid;
  const authorised = did
    .get("assertionMethod")
    .items()
    .find((one) => isKey(one) || isKey(one.get("id")));
  const method = authorised?.text
    ? did
        .get("verificationMethod")
        .objects()
        .find((one) => isKey(one.get("id")))
    : authorised;
  if (!method) return "the DID document does not allow its key to make assertions";
  const jwk = method.get("publicKeyJwk");
  if (jwk.get("crv").value !== "P-256") return "its key is not a P-256 JWK";

  if (method.get("controller").value !== signer) return "its key is not controlled by the signer";
  if (jwk.get("d").present) return "the DID document gives its private key away";
  const operations = jwk.get("key_ops");
  const mayVerify =
    (jwk.get("alg").value ?? "ES256") === "ES256" &&
    (jwk.get("use").value ?? "sig") === "sig" &&
    (!operations.present || operations.items().some(({ text }) => text === "verify"));
  if (!mayVerify) return "its key's alg, use or key_ops does not allow verifying ES256";

  const [header, , value = ""] = signature.get("jws").text?.split(".") ?? [];
  const { jws: _jws, ...details } = signature.value as JsonObject;
  const { additionalSignatures: _reserved, ...content } = signed.value as JsonObject;
  const payload = Buffer.from(canonicalJson({ ...content, signature: details }) ?? "");
  if (!verifies(`${header}.${payload.toString("base64url")}`, value, jwk.value as JsonWebKey))
    return "it does not match the signed content";
  const now = Date.now();
  if ((instantOf(details.expiresAt) ?? Number.POSITIVE_INFINITY) <= now) return "it has expired";
  // Clocks differ a little.
  if ((instantOf(details.issuedAt) ?? 0) > now + 5 * 60_000) return "it was issued in the future";
  return undefined;
}
