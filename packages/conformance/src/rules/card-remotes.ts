import { isObject } from "@mcp-cards/core";
import * as z from "zod";
import { MODERN_VERSION, RELEASED_VERSIONS } from "../evidence/evidence.js";
import type { JsonNode } from "../json/node.js";
import { quote } from "../json/quote.js";
import { objectsOf } from "./toolkit/documents.js";
import { metaKeyLabels, placeholdersIn } from "./toolkit/formats.js";
import {
  broken,
  checkShapeIfPresent,
  describe,
  faultsOrPass,
  note,
  type Observed,
  optional,
  pass,
  required,
  rulesOver,
  skip,
  verdict,
} from "./toolkit/rule.js";
import { privateHostsIn, secretsIn } from "./toolkit/secrets.js";
import { cardDiscovery, cardSchema } from "./toolkit/sources.js";

const Remotes = z.array(
  z.object({
    type: z.enum(["streamable-http", "sse"]),
    url: z.string().regex(/^(?:https?:\/\/\S+|\{[a-zA-Z_]\w*\}\S*)$/),
    supportedProtocolVersions: z.array(z.string()).optional(),
  }),
);

const Input = z
  .object({
    description: z.string(),
    isRequired: z.boolean(),
    isSecret: z.boolean(),
    format: z.enum(["string", "number", "boolean", "filepath"]),
    default: z.string(),
    placeholder: z.string(),
    value: z.string(),
    choices: z.array(z.string()),
  })
  .partial();
const Variables = z.record(z.string(), Input);
const Headers = z.array(Input.extend({ name: z.string(), variables: Variables.optional() }));

const remotesOf = (card: JsonNode): JsonNode[] => card.get("remotes").objects();

function inputsOf(remote: JsonNode): JsonNode[] {
  const headers = remote.get("headers").objects();
  return [...headers, ...[remote, ...headers].flatMap((one) => one.get("variables").members())];
}

function definesPlaceholders(template: JsonNode, ...owners: JsonNode[]): Observed {
  const names = placeholdersIn(template.text);
  if (names.length === 0) return undefined;
  const missing = names.filter(
    (name) => !owners.some((owner) => owner.get("variables", name).present),
  );
  return missing.length > 0
    ? broken(`${template.path} uses {${missing.slice(0, 10).join("}, {")}} without a definition.`)
    : pass(`${template.path} uses only defined placeholders.`);
}

function defaultFits(input: JsonNode): Observed {
  const { text, path } = input.get("default");
  if (text === undefined) return undefined;
  const format = input.get("format").text;
  const choices = input.get("choices").value;
  const fits =
    (format !== "boolean" || text === "true" || text === "false") &&
    (format !== "number" || (text.trim() !== "" && Number.isFinite(Number(text)))) &&
    (!Array.isArray(choices) || choices.includes(text));
  // The value may be a secret.
  return verdict(fits, `${path} ${fits ? "fits" : "does not fit"} its format and choices.`);
}

const RESERVED_PREFIX = "io.modelcontextprotocol/";

export const cardRemoteRules = rulesOver(objectsOf("card"), [
  {
    id: "card/remote",
    level: "MUST",
    clause: cardSchema("Remote"),
    requires: "Every remote is `streamable-http` or `sse`, at an HTTP URL or a `{placeholder}`.",
    fix: 'Write `{"type": "streamable-http", "url": "https://example.com/mcp"}`. A server on stdio has no `remotes`.',
    test: ({ root }) => checkShapeIfPresent(root.get("remotes"), Remotes),
  },
  {
    id: "card/inputs",
    level: "MUST",
    clause: cardSchema("Input, KeyValueInput"),
    requires:
      "Headers are named, and the members of headers and variables have their defined types.",
    fix: "Make `headers` an array of objects with a `name`, and `variables` an object of objects. Values and defaults are strings.",
    test: ({ root }) =>
      remotesOf(root).map((remote) => [
        checkShapeIfPresent(remote.get("headers"), Headers),
        checkShapeIfPresent(remote.get("variables"), Variables),
      ]),
  },
  {
    id: "card/placeholders",
    level: "SHOULD",
    inferred: true,
    clause: cardSchema("Remote"),
    requires: "Every `{placeholder}` in a URL or a header's value is defined in `variables`.",
    fix: "Add the variable with a `description`, so that a client knows what to ask for.",
    test: ({ root }) =>
      remotesOf(root).map((remote) => [
        definesPlaceholders(remote.get("url"), remote),
        remote
          .get("headers")
          .objects()
          .map((header) => definesPlaceholders(header.get("value"), header, remote)),
      ]),
  },
  {
    id: "card/input-default",
    level: "SHOULD",
    clause: cardSchema("Input"),
    requires: "An input's `default` is a value that its `format` and `choices` allow.",
    fix: "Change the default, or add it to `choices`.",
    test: ({ root }) => remotesOf(root).flatMap(inputsOf).map(defaultFits),
  },
  {
    id: "card/protocol-versions",
    level: "SHOULD",
    inferred: true,
    clause: cardSchema("Remote"),
    requires: "`supportedProtocolVersions` lists released revisions of MCP.",
    fix: `Keep to ${RELEASED_VERSIONS.join(", ")}. The SDK's own list also has 2024-10-07, which was never released.`,
    test: ({ root }) =>
      remotesOf(root)
        .flatMap((remote) => remote.get("supportedProtocolVersions").items())
        .map((version) => {
          const { text = "" } = version;
          return /^\d{4}-\d\d-\d\d$/.test(text) && text > MODERN_VERSION
            ? note(`${describe(version)}, which is newer than this checker.`)
            : required(version, () => RELEASED_VERSIONS.includes(text));
        }),
  },
  {
    id: "card/extensions-info",
    level: "MUST",
    clause: cardSchema("Remote"),
    requires: "`extensionsInfo` maps prefixed extension names to objects.",
    fix: 'Write `{"com.example/feature": {}}`. An extension with nothing to say gets `{}`, not `true`.',
    test: ({ root }) =>
      remotesOf(root).map((remote) => [
        optional(remote.get("extensionsInfo"), isObject),
        remote
          .get("extensionsInfo")
          .members()
          .map((info) =>
            metaKeyLabels(info.key)?.length
              ? required(info, isObject)
              : broken(`The key of ${info.path} has no valid prefix.`),
          ),
      ]),
  },
  {
    id: "card/meta-keys",
    level: "MUST",
    clause: cardSchema("MetaObject"),
    requires:
      "`_meta` is an object, and each key is a name with an optional dotted prefix and slash.",
    fix: "Use keys such as `com.example/build`. Labels start with a letter, and names start and end with a letter or digit.",
    test: ({ root }) => [
      optional(root.get("_meta"), isObject),
      root
        .get("_meta")
        .members()
        .map(({ key }) => verdict(metaKeyLabels(key), `_meta has the key ${quote(key)}.`)),
    ],
  },
  {
    id: "card/meta-namespaced",
    level: "SHOULD",
    inferred: true,
    clause: cardSchema("ServerCard"),
    requires: "`_meta` keys carry their owner's prefix, and leave MCP's prefixes to MCP.",
    fix: "Start each key with your reversed domain and a slash. Its second label may not be `mcp` or `modelcontextprotocol`.",
    test: ({ root }) =>
      root
        .get("_meta")
        .members()
        .map(({ key }) => {
          const labels = metaKeyLabels(key);
          const reserved = /^(?:mcp|modelcontextprotocol)$/i.test(labels?.[1] ?? "");
          const fits = labels?.length && (!reserved || key.startsWith(RESERVED_PREFIX));
          return labels && verdict(fits, `_meta has the key ${quote(key)}.`);
        }),
  },
  {
    id: "card/no-primitives",
    level: "SHOULD",
    inferred: true,
    clause: "SEP-2127: Why Exclude Primitives",
    requires: "A card lists no tools, resources, prompts or capabilities.",
    fix: "Remove them. Clients ask the live server, where the answer may depend on who asks.",
    test({ root }) {
      const listed = ["tools", "resources", "prompts", "capabilities"].filter(
        (key) => root.get(key).present,
      );
      return verdict(
        listed.length === 0,
        `The card has ${listed.join(" and ") || "none of them"}.`,
      );
    },
  },
  {
    id: "card/no-secrets",
    level: "MUST",
    heuristic: true,
    clause: cardDiscovery("Information Disclosure"),
    requires: "A card is public, so it holds no credentials.",
    fix: "Revoke the credential, and put a `{placeholder}` with `isSecret` in its place.",
    test: ({ root }) => faultsOrPass(secretsIn(root), "Nothing looks like a credential."),
  },
  {
    id: "card/no-private-hosts",
    level: "MUST",
    heuristic: true,
    clause: cardDiscovery("Information Disclosure"),
    requires: "A card names no private address or internal host.",
    fix: "Publish the address that clients use. Behind a proxy, configure the public origin.",
    test: ({ root }, { place }) =>
      place === "loopback"
        ? skip("The target is on loopback.")
        : faultsOrPass(privateHostsIn(root), "No URL names a private host."),
  },
]);
