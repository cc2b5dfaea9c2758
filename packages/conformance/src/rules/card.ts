import { isObject } from "@mcp-cards/core";
import * as z from "zod";
import type { Document } from "../evidence/evidence.js";
import { isString, type JsonNode } from "../json/node.js";
import { documentsOf, isJsonObject, objectsOf } from "./toolkit/documents.js";
import { isSemver, isUri, Uri } from "./toolkit/formats.js";
import {
  broken,
  checkShapeIfPresent,
  type Observed,
  optional,
  required,
  rulesOver,
  skip,
  verdict,
} from "./toolkit/rule.js";
import { cardDiscovery, cardSchema } from "./toolkit/sources.js";

const SCHEMA_URL = "https://static.modelcontextprotocol.io/schemas/v1/server-card.schema.json";

const isDraft = (card: JsonNode): boolean =>
  isObject(card.get("serverInfo").value) && !card.get("name").present;

/** The abandoned draft lacks every required member, and is reported once. */
const unlessDraft =
  (test: (card: JsonNode) => Observed) =>
  ({ root }: Document): Observed =>
    isDraft(root) ? skip("The card follows the abandoned draft.") : test(root);

function hasLength(node: JsonNode, min: number, max: number): Observed {
  if (node.text === undefined) return required(node, isString);
  const { length } = [...node.text];
  return verdict(length >= min && length <= max, `${node.path} has ${length} characters.`);
}

const isRange = (version: string): boolean =>
  /^\s*[\^~<>=]|\|\|| - /.test(version) ||
  /(?:^|\.)[x*](?:\.|$)/i.test(version.split(/[-+]/)[0] ?? "");

const Repository = z.object({
  url: Uri,
  source: z.string(),
  id: z.string().optional(),
  subfolder: z
    .string()
    .refine((path) => !/^(?:[/\\]|[a-z]:)/i.test(path) && !path.split(/[/\\]/).includes(".."))
    .optional(),
});

const Icons = z.array(
  z.object({
    src: Uri,
    theme: z.enum(["light", "dark"]).optional(),
    mimeType: z.string().optional(),
    sizes: z.array(z.string()).optional(),
  }),
);

export const cardRules = [
  ...rulesOver(documentsOf("card"), [
    {
      id: "card/json",
      level: "MUST",
      clause: cardDiscovery("MCP Server Cards"),
      requires: "A card is one JSON object.",
      fix: "Write the card as plain JSON, with no comments or trailing commas.",
      test: isJsonObject,
    },
  ]),
  ...rulesOver(objectsOf("card"), [
    {
      id: "card/schema-uri",
      level: "MUST",
      clause: cardSchema("ServerCard"),
      requires: "`$schema` is the URL of the v1 schema, exactly.",
      fix: `Set \`$schema\` to \`${SCHEMA_URL}\`.`,
      test: ({ root }) =>
        isDraft(root)
          ? broken(
              "The card follows an abandoned draft, with a top-level serverInfo. Move name, version and description to the top, and replace transport with remotes.",
            )
          : required(root.get("$schema"), (value) => value === SCHEMA_URL),
    },
    {
      id: "card/name",
      level: "MUST",
      clause: cardSchema("ServerCard"),
      requires: "`name` is a namespace, one slash and a server name, in 3 to 200 characters.",
      fix: "Use a name such as `com.example/weather`: letters, digits, dots and hyphens, and after the slash also underscores.",
      test: unlessDraft((card) =>
        required(card.get("name"), /^(?=.{3,200}$)[a-zA-Z0-9.-]+\/[\w.-]+$/),
      ),
    },
    {
      id: "card/version",
      level: "MUST",
      clause: cardSchema("ServerCard"),
      requires: "`version` is a string, no longer than 255 characters.",
      fix: 'Give the server\'s version in quotes, as in `"1.4.0"`.',
      test: unlessDraft((card) => required(card.get("version"), /^.{0,255}$/su)),
    },
    {
      id: "card/version-exact",
      level: "MUST",
      inferred: true,
      clause: cardSchema("ServerCard"),
      requires: "`version` names one release, and not a range.",
      fix: "Give the version that is deployed: `1.4.0`, not `^1.4.0` or `1.x`.",
      test({ root }) {
        const version = root.get("version");
        return version.text !== undefined && required(version, () => !isRange(version.text ?? ""));
      },
    },
    {
      id: "card/version-semver",
      level: "SHOULD",
      clause: cardSchema("ServerCard"),
      requires: "`version` is a semantic version.",
      fix: "Use MAJOR.MINOR.PATCH with no leading `v`, so that clients can sort releases.",
      test: ({ root }) =>
        isString(root.get("version").value) && required(root.get("version"), isSemver),
    },
    {
      id: "card/description",
      level: "MUST",
      clause: cardSchema("ServerCard"),
      requires: "`description` is 1 to 100 characters long.",
      fix: "Say what the server does in one short sentence, and link to the rest with `websiteUrl`.",
      test: unlessDraft((card) => hasLength(card.get("description"), 1, 100)),
    },
    {
      id: "card/title",
      level: "MUST",
      clause: cardSchema("ServerCard"),
      requires: "A `title` is 1 to 100 characters long.",
      fix: "Give a short display name, or leave `title` out.",
      test: ({ root }) => root.get("title").present && hasLength(root.get("title"), 1, 100),
    },
    {
      id: "card/website",
      level: "MUST",
      clause: cardSchema("ServerCard"),
      requires: "A `websiteUrl` is an absolute URI.",
      fix: "Start it with `https://`, and percent-encode spaces and characters outside ASCII.",
      test: ({ root }) => optional(root.get("websiteUrl"), isUri),
    },
    {
      id: "card/repository",
      level: "MUST",
      clause: cardSchema("Repository"),
      requires: "A `repository` gives its `url` and `source`, and its `subfolder` stays inside it.",
      fix: 'Write `{"url": "https://github.com/you/repo", "source": "github"}`, with any `subfolder` relative and free of `..`.',
      test: ({ root }) => checkShapeIfPresent(root.get("repository"), Repository),
    },
    {
      id: "card/icons",
      level: "MUST",
      clause: cardSchema("Icon"),
      requires: "Every icon has an absolute `src`, and any `theme` is `light` or `dark`.",
      fix: 'List icons as `{"src": "https://example.com/icon.png", "sizes": ["48x48"]}`.',
      test: ({ root }) => checkShapeIfPresent(root.get("icons"), Icons),
    },
    {
      id: "card/icon-safe",
      level: "SHOULD",
      inferred: true,
      clause: cardSchema("Icon"),
      requires: "Icons come over HTTPS or as `data:` URIs, and their sizes read `WxH` or `any`.",
      fix: "Serve the icon over HTTPS or embed it, and write sizes as `48x48`.",
      test: ({ root }) =>
        root
          .get("icons")
          .objects()
          .map((icon) => [
            isUri(icon.get("src").value) && required(icon.get("src"), /^(?:https|data):/i),
            icon
              .get("sizes")
              .items()
              .map((size) => required(size, /^(?:\d+x\d+|any)$/i)),
          ]),
    },
  ]),
];
