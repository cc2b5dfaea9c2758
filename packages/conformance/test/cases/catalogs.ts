import { CATALOG_TYPE, catalogToSign, digestOf, NOTES, SIGNER } from "../mock/documents.js";
import { CATALOG_PATH } from "../mock/world.js";
import { all, type Cases, header, rewrite, set } from "./case.js";

const NOTES_ENTRY = "catalog.entries.1";
const MANIFEST = "catalog.entries.0.trustManifests.0";

const signed = (fault, also?) => ({
  given: (world) => Object.assign(world, { catalog: catalogToSign(), signs: true }),
  fault,
  also,
});
const afterSigning = (change) => (world) => {
  world.afterSigning = () => change(world);
};

export const catalogCases: Cases = {
  "catalog/json": rewrite(CATALOG_PATH, /\}$/, ""),
  "catalog/spec-version": set("catalog.specVersion", 0.9),
  "catalog/spec-version-known": set("catalog.specVersion", "1.0"),
  "catalog/entries": set("catalog.entries", {}),
  "catalog/host": set("catalog.host.displayName"),
  "catalog/member-types": set(`${NOTES_ENTRY}.tags`, "rain"),
  "catalog/extension-keys": set(`${NOTES_ENTRY}.extensions`, { pricing: {} }),
  "catalog/policy-urls": (world) => {
    Object.values(world.catalog.entries[1].extensions)[0].privacyPolicyUrl = "see our site";
  },
  "catalog/reserved-member": set("catalog.additionalSignatures", []),
  "catalog/logo-inline": set("catalog.host.logoUrl", "https://weather.test/logo.png"),
  "catalog/no-secrets": set("catalog.host.documentationUrl", "https://ann:hunter2@weather.test/"),
  "catalog/depth": (world) =>
    world.catalog.entries.push({
      identifier: "urn:air:weather.test:all",
      type: CATALOG_TYPE,
      url: CATALOG_PATH,
    }),

  "entry/identifier": set(`${NOTES_ENTRY}.identifier`),
  "entry/type": all(set(`${NOTES_ENTRY}.type`), set(`${NOTES_ENTRY}.mediaType`, "text/markdown")),
  "entry/url-or-data": set(`${NOTES_ENTRY}.url`),
  "entry/unique": set("catalog.entries.2.identifier", "urn:air:weather.test:notes"),
  "entry/identifier-uri": set(`${NOTES_ENTRY}.identifier`, "notes"),
  "entry/identifier-air": set(`${NOTES_ENTRY}.identifier`, "urn:air:weather.test:team:notes:md"),
  "entry/type-known": set("catalog.entries.2.type", "application/mcp-server+json"),
  "entry/version-semver": set(`${NOTES_ENTRY}.version`, "v1"),
  "entry/updated-at": set(`${NOTES_ENTRY}.updatedAt`, "2026-02-30T12:00:00Z"),
  "entry/publisher": set(`${NOTES_ENTRY}.publisher.displayName`),
  "entry/digest-format": set(`${NOTES_ENTRY}.digest`, digestOf(NOTES).slice(0, -1)),
  "entry/digest-strength": set(`${NOTES_ENTRY}.digest`, digestOf(NOTES, "sha1")),
  "entry/data-canonical": rewrite(CATALOG_PATH, '"wind":', '"wind":"knots","wind":'),

  "trust/contributor": set(`${NOTES_ENTRY}.trustManifests.0.contributor`, "Weather"),
  "trust/not-empty": set(`${NOTES_ENTRY}.trustManifests.0`, {
    contributor: SIGNER,
    provenance: [],
  }),
  "trust/parts": set(`${NOTES_ENTRY}.trustManifests.0.attestations.0.uri`),
  "trust/signed-subject": signed(set(`${MANIFEST}.subject`)),
  "trust/subject-match": signed(set(`${MANIFEST}.subject.version`, "1.0.0")),
  "trust/signer-match": signed(set(`${MANIFEST}.contributor`, "did:web:other.test")),
  "signature/members": signed(set("catalog.signature.issuedAt", "yesterday")),
  "signature/profile": signed(set("catalog.signature.profile", "did-web")),
  "signature/detached": signed(set("catalog.signature.jws", "aGVhZGVy.cGF5bG9hZA.c2ln")),
  "signature/header": signed(set("jwsHeader", { typ: "JWT" })),
  "signature/payload": signed(rewrite(CATALOG_PATH, '"host":', '"host":null,"host":')),
  "signature/did-web": signed(set("jwsHeader", { jku: "https://weather.test/keys" })),
  "signature/verifies": signed(afterSigning(set("catalog.host.displayName", "Altered"))),
  "signature/publisher": signed(
    all(
      set("catalog.entries.0.identifier", "urn:air:other.test:notes"),
      set(`${MANIFEST}.subject.identifier`, "urn:air:other.test:notes"),
    ),
  ),
  "signature/catalog": signed(set("catalog.signature")),

  "link/catalog-media-type": header({ path: CATALOG_PATH }, "content-type", "application/json"),
  "link/media-type": header({ path: "/notes.md" }, "content-type", "text/plain"),
  "link/card-type": (world) =>
    world.catalog.entries.push({
      identifier: "urn:air:weather.test:copy",
      type: "application/json",
      data: world.card,
    }),
  "link/artifact-valid": { fault: set("card.description", ""), also: ["card/description"] },
  "link/no-repeats": set("catalog.entries.0.displayName", "Forecast"),
  "link/version-match": {
    // One of several versions has to give its own.
    given(world) {
      const [entry] = world.catalog.entries;
      entry.version = "1.4.0";
      const data = { ...world.card, version: "1.0.0", remotes: [] };
      world.catalog.entries.push({ ...entry, url: undefined, version: "1.0.0", data });
    },
    fault: set("catalog.entries.0.version", "1.5.0"),
  },
  "link/digest-match": set(`${NOTES_ENTRY}.digest`, digestOf("other notes")),
};
