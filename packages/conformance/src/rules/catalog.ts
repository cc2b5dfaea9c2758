import { isObject } from "@mcp-cards/core";
import * as z from "zod";
import { entriesOf, manifestsOf } from "../evidence/kinds.js";
import { isString, type JsonNode } from "../json/node.js";
import { LIMITS } from "../limits.js";
import { catalogs, documentsOf, isJsonObject, objectsOf } from "./toolkit/documents.js";
import { isDomain, isUri } from "./toolkit/formats.js";
import {
  broken,
  checkShape,
  checkShapeIfPresent,
  describe,
  faultsOrPass,
  optional,
  pass,
  required,
  rulesOver,
  verdict,
} from "./toolkit/rule.js";
import { privateHostsIn, secretsIn } from "./toolkit/secrets.js";
import { aiCatalog, cardDiscovery } from "./toolkit/sources.js";

const SPEC_VERSION = /^\d+\.\d+$/;
const text = z.string();
const object = z.looseObject({});
const partialObject = (shape: z.ZodRawShape): z.ZodType => z.object(shape).partial();

// Members that have a rule of their own are left to it.
const Root = partialObject({ extensions: object, signature: object });
const Host = partialObject({
  identifier: text,
  documentationUrl: text,
  logoUrl: text,
  extensions: object,
});
const Entry = partialObject({
  displayName: text,
  description: text,
  version: text,
  url: text,
  tags: z.array(text),
  trustManifests: z.array(object),
  extensions: object,
});
const Manifest = partialObject({
  subject: object,
  signature: object,
  trustSchema: object,
  attestations: z.array(object),
  provenance: z.array(object),
  extensions: object,
});

const allManifests = (root: JsonNode): JsonNode[] => entriesOf(root).flatMap(manifestsOf);

const POLICY_URLS = "https://ai-catalog.org/extensions/policy-urls";

function extensionsOf(root: JsonNode): JsonNode[] {
  const entries = entriesOf(root);
  const publishers = entries.map((entry) => entry.get("publisher"));
  return [root, root.get("host"), ...entries, ...publishers, ...allManifests(root)].flatMap(
    (owner) => owner.get("extensions").members(),
  );
}

const isExtensionKey = (key: string): boolean =>
  (isUri(key) && key.includes("://")) || isDomain(key.split("/")[0]?.replaceAll("_", "-") ?? "");

export const catalogRules = [
  ...rulesOver(documentsOf("catalog"), [
    {
      id: "catalog/json",
      level: "MUST",
      clause: aiCatalog("Top-Level Structure"),
      requires: "A catalog is one JSON object.",
      fix: "Write the catalog as plain JSON, with no comments or trailing commas.",
      test: isJsonObject,
    },
  ]),
  ...rulesOver(objectsOf("catalog"), [
    {
      id: "catalog/spec-version",
      level: "MUST",
      clause: aiCatalog("Version Format"),
      requires: "`specVersion` is a string in the form MAJOR.MINOR.",
      fix: 'Write `"specVersion": "0.9"`, with the quotes.',
      test: ({ root }) => required(root.get("specVersion"), SPEC_VERSION),
    },
    {
      id: "catalog/spec-version-known",
      level: "SHOULD",
      clause: aiCatalog("Producer Behavior"),
      requires: "`specVersion` names a version that has been released.",
      fix: "Use `0.9`. Version `1.0` is kept for the final release, though many examples show it.",
      test: ({ root }) =>
        SPEC_VERSION.test(root.get("specVersion").text ?? "") &&
        required(root.get("specVersion"), /^0\.9$/),
    },
  ]),
  ...rulesOver(catalogs, [
    {
      id: "catalog/entries",
      level: "MUST",
      clause: aiCatalog("Top-Level Structure"),
      requires: "`entries` is there, and every item in it is an object.",
      fix: "List the artifacts in an `entries` array. It may be empty.",
      test: ({ root }) => checkShape(root.get("entries"), z.array(object)),
    },
    {
      id: "catalog/host",
      level: "MUST",
      clause: aiCatalog("Host Info"),
      requires: "A `host` has a `displayName`.",
      fix: 'Write `"host": {"displayName": "Your name"}`.',
      test: ({ root }) => checkShapeIfPresent(root.get("host"), z.object({ displayName: text })),
    },
    {
      id: "catalog/member-types",
      level: "MUST",
      clause: aiCatalog("CDDL Schema"),
      requires: "Optional members have the types that the specification gives them.",
      fix: "Correct the type, or leave the member out. `null` does not stand for absent.",
      test: ({ root }) => [
        checkShape(root, Root),
        isObject(root.get("host").value) && checkShape(root.get("host"), Host),
        entriesOf(root).map((entry) => checkShape(entry, Entry)),
        allManifests(root).map((manifest) => checkShape(manifest, Manifest)),
      ],
    },
    {
      id: "catalog/extension-keys",
      level: "MUST",
      clause: aiCatalog("Format and Key Naming"),
      requires: "Keys in `extensions` are URLs or reverse-DNS names.",
      fix: "Put the key under a name that you own, as in `com.example.pricing`.",
      test: ({ root }) =>
        extensionsOf(root).map(({ key, path }) =>
          verdict(isExtensionKey(key), `There is an extension at ${path}.`),
        ),
    },
    {
      id: "catalog/policy-urls",
      level: "MUST",
      clause: aiCatalog("Policy URLs Extension"),
      requires: "An entry's Policy URLs extension is an object that gives its policies as URLs.",
      fix: "Give `privacyPolicyUrl` and `termsOfServiceUrl` as absolute URLs, inside an object.",
      test: ({ root }) =>
        entriesOf(root)
          .map((entry) => entry.get("extensions", POLICY_URLS))
          .filter(({ present }) => present)
          .map((policies) => [
            required(policies, isObject),
            ["privacyPolicyUrl", "termsOfServiceUrl"].map((key) =>
              optional(policies.get(key), isUri),
            ),
          ]),
    },
    {
      id: "catalog/reserved-member",
      level: "SHOULD",
      clause: aiCatalog("Top-Level Structure, Optional Members"),
      requires: "Neither the catalog nor a manifest uses the reserved `additionalSignatures`.",
      fix: "Remove it. A second signer adds a trust manifest of its own.",
      test: ({ root }) =>
        faultsOrPass(
          [root, ...allManifests(root)]
            .map((owner) => owner.get("additionalSignatures"))
            .map(({ present, path }) => present && broken(`${path} is present.`)),
          "It is not used.",
        ),
    },
    {
      id: "catalog/logo-inline",
      level: "SHOULD",
      clause: aiCatalog("Privacy Considerations"),
      requires: "The host's logo is embedded, so that showing it tells no server who is looking.",
      fix: "Make `host.logoUrl` a `data:` URI.",
      test: ({ root }) =>
        isString(root.get("host", "logoUrl").value) &&
        required(root.get("host", "logoUrl"), /^data:/i),
    },
    {
      id: "catalog/no-secrets",
      level: "MUST",
      heuristic: true,
      clause: cardDiscovery("Information Disclosure"),
      requires: "A catalog holds no credentials, and names no private host.",
      fix: "Revoke and remove any credential, and publish only addresses that clients can reach.",
      test: ({ root }, { place }) =>
        faultsOrPass(
          [secretsIn(root), place !== "loopback" && privateHostsIn(root)],
          "Nothing looks like a credential or a private host.",
        ),
    },
  ]),
  ...rulesOver(
    ({ links }) => links,
    [
      {
        id: "catalog/depth",
        level: "SHOULD",
        inferred: true,
        clause: aiCatalog("Nested Catalog Entries"),
        requires: `Catalogs nest no more than ${LIMITS.catalogDepth} deep, and never contain themselves.`,
        fix: "List the inner entries higher up, and remove links back to an outer catalog.",
        test({ entry, stopped, artifact }) {
          if (stopped === "cycle")
            return broken(
              `${describe(entry.get("url"))}, which leads back to a catalog that holds it.`,
            );
          if (stopped) return broken(`${entry.path} is nested too deep to be read.`);
          return artifact?.kind === "catalog" && pass(`${entry.path} is a nested catalog.`);
        },
      },
    ],
  ),
];
