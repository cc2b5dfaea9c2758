import { createPublicKey, type JsonWebKey, verify } from "node:crypto";
import type { JsonObject } from "@mcp-cards/core";
import { canonicalJson } from "../../json/canonical.js";
import type { JsonNode } from "../../json/node.js";
import { instantOf } from "./formats.js";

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

  const [header, , value = ""] = signature.get("jws").text?.split(".") ?? [];
  const { jws: _jws, ...details } = signature.value as JsonObject;
  const { signature: _signature, ...content } = signed.value as JsonObject;
  const holds = (payload: JsonObject): boolean => {
    const input = `${header}.${Buffer.from(canonicalJson(payload) ?? "").toString("base64url")}`;
    try {
      const key = createPublicKey({ key: jwk.value as JsonWebKey, format: "jwk" });
      return verify(
        "sha256",
        Buffer.from(input),
        { key, dsaEncoding: "ieee-p1363" },
        Buffer.from(value, "base64url"),
      );
    } catch {
      return false;
    }
  };
  if (!holds({ ...content, signature: details }) && !holds(content))
    return "it does not match the signed content";
  const now = Date.now();
  if ((instantOf(details.expiresAt) ?? Number.POSITIVE_INFINITY) <= now) return "it has expired";
  // Clocks differ a little.
  if ((instantOf(details.issuedAt) ?? 0) > now + 5 * 60_000) return "it was issued in the future";
  return undefined;
}
