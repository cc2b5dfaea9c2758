import * as z from "zod";
import { entriesOf, MEDIA_TYPES, manifestsOf } from "../evidence/kinds.js";
import { isString, type JsonNode } from "../json/node.js";
import { quote } from "../json/quote.js";
import { mediaTypeOf } from "../network/request.js";
import { catalogs, entries, isIJson } from "./toolkit/documents.js";
import { isDomain, isSemver, isTimestamp, isUri } from "./toolkit/formats.js";
import {
  broken,
  checkShapeIfPresent,
  describe,
  note,
  type Observed,
  optional,
  pass,
  required,
  rulesOver,
  verdict,
} from "./toolkit/rule.js";
import { aiCatalog } from "./toolkit/sources.js";

const HEX_LENGTHS = new Map(
  Object.entries({ md5: 32, sha1: 40, sha224: 56, sha256: 64, sha384: 96, sha512: 128 }),
);

export function parseDigest(value: unknown): { algorithm: string; hex: string } | undefined {
  const [, algorithm, hex] = (isString(value) && /^([a-z0-9-]+):([0-9a-f]+)$/.exec(value)) || [];
  if (!algorithm || !hex) return undefined;
  return hex.length === (HEX_LENGTHS.get(algorithm) ?? hex.length) ? { algorithm, hex } : undefined;
}

function digestsIn(entry: JsonNode): JsonNode[] {
  const inManifests = manifestsOf(entry).flatMap((manifest) => [
    manifest.get("subject", "digest"),
    ...manifest
      .get("attestations")
      .objects()
      .map((one) => one.get("digest")),
    ...manifest
      .get("provenance")
      .objects()
      .map((one) => one.get("sourceDigest")),
  ]);
  return [entry.get("digest"), ...inManifests].filter(({ present }) => present);
}

function uniqueness(catalog: JsonNode): Observed {
  const versions = new Map<string, unknown[]>();
  for (const entry of entriesOf(catalog)) {
    const identifier = entry.get("identifier").text;
    if (identifier === undefined) continue;
    const known = versions.get(identifier) ?? [];
    versions.set(identifier, known);
    known.push(entry.get("version").value);
  }
  return [...versions].map(([identifier, all]) => {
    if (all.length === 1) return pass(`${quote(identifier)} is listed once.`);
    const distinct = !all.includes(undefined) && new Set(all).size === all.length;
    return verdict(
      distinct,
      `${quote(identifier)} is listed ${all.length} times, with${distinct ? "" : "out"} a different version each time.`,
    );
  });
}

function checkAirUrn(identifier: JsonNode, local: boolean): Observed {
  const { text } = identifier;
  if (!isUri(text)) return undefined;
  if (/^urn:ai:/i.test(text))
    return broken(`${describe(identifier)}, in an earlier draft's urn:ai form.`);
  if (!/^urn:air:/i.test(text)) return note(`${describe(identifier)}, which is not a urn:air.`);
  const [publisher = "", ...rest] = text.split(":").slice(2);
  if (!isDomain(publisher) && !local)
    return broken(`${describe(identifier)}, whose publisher is not a domain.`);
  if (rest.length > 2) return broken(`${describe(identifier)}, with too many segments.`);
  return required(identifier, () => rest.length > 0 && !rest.includes(""));
}

// What remains of a type without the parts that people leave out or get wrong.
const stemOf = (type: string): string =>
  type.toLowerCase().replace(/^\w+\/|vnd\.|json|agent|card|[^a-z0-9]/g, "");

function knownType(type: JsonNode): Observed {
  if (type.text === undefined) return undefined;
  const given = mediaTypeOf(type.text);
  const known = Object.values(MEDIA_TYPES);
  if (known.includes(given)) return pass(`${describe(type)}.`);
  const meant = known.find((one) => stemOf(one) === stemOf(given));
  return meant
    ? broken(`${describe(type)}, which is nearly ${meant}.`)
    : note(`${describe(type)}, which this checker does not know.`);
}

const clause = aiCatalog("Catalog Entry");

export const entryRules = [
  ...rulesOver(entries, [
    {
      id: "entry/identifier",
      level: "MUST",
      clause,
      requires: "Every entry has an `identifier`.",
      fix: "Give it a lasting one, such as `urn:air:example.com:weather:mcp`.",
      test: ({ entry }) => required(entry.get("identifier"), isString),
    },
    {
      id: "entry/type",
      level: "MUST",
      clause,
      requires: "Every entry has a `type`.",
      fix: "Set `type` to the artifact's media type.",
      test: ({ entry }) =>
        !entry.get("type").present && entry.get("mediaType").present
          ? broken(`${entry.path} has mediaType, which has been renamed to type.`)
          : required(entry.get("type"), isString),
    },
    {
      id: "entry/url-or-data",
      level: "MUST",
      clause,
      requires: "An entry either links to its artifact or holds it.",
      fix: "Keep one of `url` and `data`.",
      test({ entry }) {
        const given = ["url", "data"].filter((key) => entry.get(key).present);
        return verdict(
          given.length === 1,
          `${entry.path} has ${given.join(" and ") || "neither url nor data"}.`,
        );
      },
    },
  ]),
  ...rulesOver(catalogs, [
    {
      id: "entry/unique",
      level: "MUST",
      clause: aiCatalog("Multi-Version Entries"),
      requires: "In one catalog, an identifier repeats only for different versions.",
      fix: "Give each of those entries its own `version`, or its own identifier.",
      test: ({ root }) => uniqueness(root),
    },
  ]),
  ...rulesOver(entries, [
    {
      id: "entry/identifier-uri",
      level: "SHOULD",
      clause,
      requires: "An identifier is an absolute URI.",
      fix: "Start it with a scheme, such as `urn:` or `https:`, and percent-encode spaces.",
      test: ({ entry }) =>
        isString(entry.get("identifier").value) && required(entry.get("identifier"), isUri),
    },
    {
      id: "entry/identifier-air",
      level: "SHOULD",
      clause,
      requires: "An identifier reads `urn:air:DOMAIN:NAME`, with an optional `:KIND`.",
      fix: "For new entries use `urn:air:example.com:team/weather:mcp`: a name nests with `/` or `.`, not with colons.",
      test: ({ entry }, { place }) => checkAirUrn(entry.get("identifier"), place === "loopback"),
    },
    {
      id: "entry/type-known",
      level: "SHOULD",
      heuristic: true,
      clause,
      requires: "A `type` is not a misspelling of a well-known one.",
      fix: "Spell the type exactly, since clients pick entries by it.",
      test: ({ entry }) => knownType(entry.get("type")),
    },
    {
      id: "entry/version-semver",
      level: "SHOULD",
      clause,
      requires: "An entry's `version` is a semantic version.",
      fix: "Use MAJOR.MINOR.PATCH with no leading `v`.",
      test: ({ entry }) =>
        isString(entry.get("version").value) && required(entry.get("version"), isSemver),
    },
    {
      id: "entry/updated-at",
      level: "MUST",
      clause,
      requires: "`updatedAt` is a full RFC 3339 timestamp.",
      fix: "Give the date, the time and the zone, as in `2026-03-01T12:00:00Z`.",
      test: ({ entry }) => optional(entry.get("updatedAt"), isTimestamp),
    },
    {
      id: "entry/publisher",
      level: "MUST",
      clause: aiCatalog("Publisher Object"),
      requires: "A `publisher` gives both its `identifier` and its `displayName`.",
      fix: 'Write `{"identifier": "did:web:example.com", "displayName": "Example"}`.',
      test: ({ entry }) =>
        checkShapeIfPresent(
          entry.get("publisher"),
          z.object({ identifier: z.string(), displayName: z.string() }),
        ),
    },
    {
      id: "entry/digest-format",
      level: "MUST",
      clause: aiCatalog("Digest Format"),
      requires: "A digest reads `ALGORITHM:HEX`, in lower case and at full length.",
      fix: "Write `sha256:` and then the 64 digits that `sha256sum` prints.",
      test: ({ entry }) => digestsIn(entry).map((digest) => required(digest, parseDigest)),
    },
    {
      id: "entry/digest-strength",
      level: "SHOULD",
      clause: aiCatalog("Digest Format"),
      requires: "Digests are at least as strong as SHA-256.",
      fix: "Hash the artifact again with SHA-256, SHA-384 or SHA-512.",
      test: ({ entry }) =>
        digestsIn(entry).map(({ value, path }) => {
          const digest = parseDigest(value);
          return digest && verdict(digest.hex.length >= 64, `${path} uses ${digest.algorithm}.`);
        }),
    },
    {
      id: "entry/data-canonical",
      level: "MUST",
      clause,
      requires: "Inline `data` with a digest is I-JSON, so that everyone hashes the same bytes.",
      fix: "Remove repeated keys and unpaired surrogates, then compute the digest again.",
      test: ({ catalog, entry }) =>
        entry.get("data").present &&
        entry.get("digest").present &&
        isIJson(catalog, entry.get("data")),
    },
  ]),
];
