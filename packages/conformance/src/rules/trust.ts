import { isObject } from "@mcp-cards/core";
import * as z from "zod";
import { manifestsOf } from "../evidence/kinds.js";
import type { JsonNode } from "../json/node.js";
import { type Entry, entries, flatMapSubjects } from "./toolkit/documents.js";
import { isUri } from "./toolkit/formats.js";
import {
  checkShape,
  describe,
  type Observation,
  required,
  rulesOver,
  verdict,
} from "./toolkit/rule.js";
import { aiCatalog } from "./toolkit/sources.js";

const manifests = flatMapSubjects<Entry, Entry & { manifest: JsonNode }>(entries, (subject) =>
  manifestsOf(subject.entry).map((manifest) => ({ ...subject, manifest })),
);

const objectWithStrings = (...keys: string[]): z.ZodType =>
  z.object(Object.fromEntries(keys.map((key) => [key, z.string()])));

const same = (one: JsonNode, other: JsonNode): Observation =>
  verdict(one.value === other.value, `${describe(one)}, and ${describe(other)}.`);

export const trustRules = rulesOver(manifests, [
  {
    id: "trust/contributor",
    level: "MUST",
    clause: aiCatalog("Contributor Identity"),
    requires: "A trust manifest names its `contributor` by an absolute URI.",
    fix: "Set `contributor` to an identity such as `did:web:example.com`.",
    test: ({ manifest }) => required(manifest.get("contributor"), isUri),
  },
  {
    id: "trust/not-empty",
    level: "MUST",
    clause: aiCatalog("Manifest Validity"),
    requires: "A trust manifest makes at least one claim.",
    fix: "Add a signature, a trust schema, an attestation, a provenance link or an extension, or remove the manifest.",
    test({ manifest }) {
      const claims = [
        ...["signature", "trustSchema"].filter((key) => manifest.get(key).present),
        ...["attestations", "provenance", "extensions"].filter(
          (key) => manifest.get(key).items().length + manifest.get(key).members().length > 0,
        ),
      ];
      return verdict(
        claims.length > 0,
        `${manifest.path} has ${claims.join(", ") || "no claims"}.`,
      );
    },
  },
  {
    id: "trust/parts",
    level: "MUST",
    clause: aiCatalog("Trust Schema, Attestation and Provenance Link Objects"),
    requires: "Trust schemas, attestations and provenance links have their required members.",
    fix: "Give a trust schema `identifier` and `version`, an attestation `type` and `uri`, and a provenance link `relation` and `sourceId`.",
    test: ({ manifest }) => [
      isObject(manifest.get("trustSchema").value) &&
        checkShape(manifest.get("trustSchema"), objectWithStrings("identifier", "version")),
      manifest
        .get("attestations")
        .objects()
        .map((one) => checkShape(one, objectWithStrings("type", "uri"))),
      manifest
        .get("provenance")
        .objects()
        .map((one) => checkShape(one, objectWithStrings("relation", "sourceId"))),
    ],
  },
  {
    id: "trust/signed-subject",
    level: "MUST",
    clause: aiCatalog("Manifest Validity, Subject Object"),
    requires: "A signed manifest is bound to its artifact by a `subject` and the entry's `digest`.",
    fix: "Add a `digest` to the entry and a `subject` to the manifest, then sign again.",
    test: ({ manifest, entry }) =>
      manifest.get("signature").present && [
        required(manifest.get("subject"), isObject),
        required(entry.get("digest"), Boolean),
      ],
  },
  {
    id: "trust/subject-match",
    level: "MUST",
    clause: aiCatalog("Subject Object"),
    requires: "A `subject` repeats its entry's identifier, type, digest and version.",
    fix: "Copy the four values from the entry, leaving out a version that it lacks, then sign again.",
    test: ({ manifest, entry }) =>
      isObject(manifest.get("subject").value) &&
      ["identifier", "type", "digest", "version"].map((key) =>
        same(manifest.get("subject", key), entry.get(key)),
      ),
  },
  {
    id: "trust/signer-match",
    level: "MUST",
    clause: aiCatalog("Contributor Identity"),
    requires: "A manifest is signed by its own contributor.",
    fix: "Make `signature.signer` and `contributor` the same string.",
    test: ({ manifest }) =>
      manifest.get("signature", "signer").present &&
      same(manifest.get("signature", "signer"), manifest.get("contributor")),
  },
]);
