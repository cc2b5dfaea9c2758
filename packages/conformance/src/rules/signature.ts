import { isObject } from "@mcp-cards/core";
import { type Document, type Evidence, NOT_FOLLOWED } from "../evidence/evidence.js";
import {
  catalogLevel,
  didWebDomain,
  entriesOf,
  isSignedByPublisher,
  publisherOf,
  signedPartsOf,
  signersOf,
} from "../evidence/kinds.js";
import { isString, JsonNode } from "../json/node.js";
import { parseJson } from "../json/parse.js";
import { quote } from "../json/quote.js";
import { memoize } from "../memoize.js";
import { catalogs, flatMapSubjects, isIJson } from "./toolkit/documents.js";
import { instantOf, isTimestamp, isUri } from "./toolkit/formats.js";
import {
  broken,
  optional,
  pass,
  required,
  rulesOver,
  skip,
  unknown,
  verdict,
} from "./toolkit/rule.js";
import { aiCatalog } from "./toolkit/sources.js";
import { signatureFault } from "./toolkit/verify.js";

const DID_WEB = "did-web-v1";
const DETACHED = /^[\w-]+\.\.[\w-]+$/;

interface Signed {
  where: string;
  catalog: Document;
  signed: JsonNode;
  signature: JsonNode;
  /** The JWS's protected header, if there is a JWS to take it from. */
  header?: JsonNode;
}

const signatures = flatMapSubjects<Document, Signed>(catalogs, (catalog) =>
  signedPartsOf(catalog.root).map((signed) => {
    const signature = signed.get("signature");
    const { text = "", path } = signature.get("jws");
    const decoded = Buffer.from(text.split(".")[0] ?? "", "base64url").toString();
    const header = DETACHED.test(text)
      ? new JsonNode(parseJson(decoded).value, `${path}.header`)
      : undefined;
    return { where: catalog.where, catalog, signed, signature, header };
  }),
);

const levelThree = flatMapSubjects<Document, Document>(catalogs, (catalog) => [
  catalogLevel(catalog.root) === 3 ? catalog : skip("The catalog is below level 3."),
]);

const linkedByDigest = memoize(
  ({ links }: Evidence) =>
    new Set(links.filter(({ entry }) => entry.get("digest").present).map((link) => link.artifact)),
);

const isAbsent = (value: unknown): boolean => value === undefined;
const PAYLOAD = aiCatalog("Signed Payload and JWS Construction");

export const signatureRules = [
  ...rulesOver(signatures, [
    {
      id: "signature/members",
      level: "MUST",
      clause: aiCatalog("Signature Object"),
      requires:
        "A signature says who signed, how and when, and does not expire before it is issued.",
      fix: "Give `signer` as a URI, `profile`, `issuedAt` as an RFC 3339 timestamp, and `jws`. Put any `expiresAt` after `issuedAt`.",
      test: ({ signature }) => [
        required(signature.get("signer"), isUri),
        required(signature.get("profile"), isString),
        required(signature.get("issuedAt"), isTimestamp),
        required(signature.get("jws"), isString),
        optional(
          signature.get("expiresAt"),
          (value) => (instantOf(value) ?? 0) > (instantOf(signature.get("issuedAt").value) ?? 0),
        ),
      ],
    },
    {
      id: "signature/profile",
      level: "MUST",
      clause: aiCatalog("Profile Selection"),
      requires: "The `profile` is the built-in one, or is named by an absolute URI.",
      fix: `Use \`${DID_WEB}\`, or a URI of your own for a custom profile.`,
      test: ({ signature }) =>
        isString(signature.get("profile").value) &&
        required(signature.get("profile"), (value) => value === DID_WEB || isUri(value)),
    },
    {
      id: "signature/detached",
      level: "MUST",
      clause: aiCatalog("Signature Object"),
      requires: "`jws` is a compact JWS with its payload left out.",
      fix: "Empty the middle segment, which leaves `HEADER..SIGNATURE` in base64url.",
      test: ({ signature }) =>
        isString(signature.get("jws").value) && required(signature.get("jws"), DETACHED),
    },
    {
      id: "signature/header",
      level: "MUST",
      clause: PAYLOAD,
      requires: "The JWS header names a real algorithm and what it signs, and has no `b64`.",
      fix: "Set `alg`, and set `typ` to `ai-catalog+jws` on a catalog or `ai-catalog-trust-manifest+jws` on a manifest.",
      test({ catalog, signed, header }) {
        if (!isObject(header?.value)) return header && required(header, isObject);
        const typ = signed === catalog.root ? "ai-catalog+jws" : "ai-catalog-trust-manifest+jws";
        return [
          required(header.get("alg"), /^(?!none$)./i),
          required(header.get("typ"), (value) => value === typ),
          required(header.get("b64"), isAbsent),
        ];
      },
    },
    {
      id: "signature/payload",
      level: "MUST",
      clause: PAYLOAD,
      requires: "What is signed is I-JSON, so that everyone verifies the same bytes.",
      fix: "Remove repeated keys and unpaired surrogates, then sign again.",
      test: ({ catalog, signed }) => isIJson(catalog, signed),
    },
    {
      id: "signature/did-web",
      level: "MUST",
      clause: aiCatalog("The did:web Signer Profile"),
      requires: `Under \`${DID_WEB}\` a bare domain signs with ES256, and \`kid\` alone points to its key.`,
      fix: "Sign as `did:web:example.com`, in lower case with no port or path, with a `kid` of `did:web:example.com#KEY`. Drop `jku`, `jwk`, `x5u` and `x5c`.",
      test({ signature, header }) {
        const signer = signature.get("signer");
        const namesKey = (kid: unknown): boolean =>
          isString(kid) && kid.startsWith(`${signer.text}#`) && !kid.endsWith("#");
        return (
          signature.get("profile").value === DID_WEB && [
            required(signer, () => didWebDomain(signer.text)),
            header && [
              required(header.get("alg"), /^ES256$/),
              required(header.get("kid"), namesKey),
              ["jku", "jwk", "x5u", "x5c"].map((key) => optional(header.get(key), isAbsent)),
            ],
          ]
        );
      },
    },
    {
      id: "signature/verifies",
      level: "MUST",
      clause: aiCatalog("Signed Payload and JWS Construction; DID Document Resolution"),
      requires:
        "The signature is current, and verifies with a key that the signer's DID document allows.",
      fix: "List the key under `assertionMethod` in `/.well-known/did.json`, and sign the JCS form again after every edit.",
      test({ signed, signature, header }, { didDocuments }) {
        const signer = signature.get("signer").text ?? "";
        const kid = header?.get("kid").text;
        if (signature.get("profile").value !== DID_WEB || !didWebDomain(signer) || !kid)
          return undefined;
        const { root, failure } = didDocuments.get(signer) ?? {};
        if (failure) return unknown(`The DID document of ${signer} could not be read: ${failure}.`);
        if (!root) return skip(NOT_FOLLOWED);
        const fault = signatureFault(signed, kid, root);
        return fault
          ? broken(`${signature.path} is not valid: ${fault}.`)
          : pass(`${signature.path} verifies.`);
      },
    },
  ]),
  ...rulesOver(catalogs, [
    {
      id: "signature/publisher",
      level: "MUST",
      // It binds only a catalog that claims level 3, and the format has no member for that claim.
      advisory: true,
      clause: aiCatalog("Level 3; The did:web Publisher Profile"),
      requires: "For level 3, an entry is signed by the domain that its identifier names.",
      fix: "Add a manifest signed as `did:web:` and the publisher's domain.",
      test: ({ root }) =>
        entriesOf(root).map(
          (entry) =>
            signersOf(entry).length > 0 &&
            verdict(
              isSignedByPublisher(entry),
              `${entry.path} is published by ${quote(publisherOf(entry))} and signed by ${signersOf(entry).join(", ")}.`,
            ),
        ),
    },
  ]),
  ...rulesOver(levelThree, [
    {
      id: "signature/catalog",
      level: "SHOULD",
      clause: aiCatalog("Level 3"),
      requires: "At level 3, the catalog as a whole is signed, or is reached by its digest.",
      fix: "Add a top-level `signature`, so that entries cannot be dropped or swapped unnoticed.",
      test: (catalog, evidence) =>
        linkedByDigest(evidence).has(catalog)
          ? pass("The catalog is linked with its digest.")
          : required(catalog.root.get("signature"), isObject),
    },
  ]),
];
