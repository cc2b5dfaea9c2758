import { isObject } from "@mcp-cards/core";
import * as z from "zod";
import { looksPrivate } from "../network/addresses.js";
import { documentsOf, isJsonObject, objectsOf } from "./toolkit/documents.js";
import { hasMaxAge, headerOf } from "./toolkit/headers.js";
import { checkShape, checkShapeIfPresent, rulesOver } from "./toolkit/rule.js";
import { a2a } from "./toolkit/sources.js";

const text = z.string();
const texts = z.array(text).min(1);
const list = z.array(z.unknown()).min(1);

const AgentCard = z.object({
  name: text,
  description: text,
  version: text,
  capabilities: z.object({}),
  supportedInterfaces: list,
  defaultInputModes: texts,
  defaultOutputModes: texts,
  skills: list,
});

// Plain HTTP to a private host is taken to be development.
const isSecureUrl = (url: string): boolean =>
  URL.canParse(url) &&
  (/^https:/i.test(url) || (/^http:/i.test(url) && looksPrivate(new URL(url).hostname)));

const Interface = z
  .object({ url: text, protocolBinding: text, protocolVersion: text })
  .refine(
    ({ url, protocolBinding }) =>
      !["JSONRPC", "HTTP+JSON"].includes(protocolBinding) || isSecureUrl(url),
    { path: ["url"] },
  );

const Skill = z.object({ id: text, name: text, description: text, tags: texts });

export const a2aRules = [
  ...rulesOver(documentsOf("a2a"), [
    {
      id: "a2a/required",
      level: "MUST",
      clause: a2a("5.5, 5.7"),
      requires: "An Agent Card has all its required members, and its required lists have items.",
      fix: "Give `name`, `description`, `version`, `capabilities`, `supportedInterfaces`, `defaultInputModes`, `defaultOutputModes` and `skills`, spelt in camelCase.",
      test: (card) =>
        isObject(card.root.value) ? checkShape(card.root, AgentCard) : isJsonObject(card),
    },
  ]),
  ...rulesOver(objectsOf("a2a"), [
    {
      id: "a2a/interfaces",
      level: "MUST",
      clause: a2a("8.3, AgentInterface"),
      requires: "Every interface gives its URL, binding and version, and HTTP bindings use HTTPS.",
      fix: 'Write `{"url": "https://example.com/a2a", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}`.',
      test: ({ root }) =>
        root
          .get("supportedInterfaces")
          .items()
          .map((one) => checkShape(one, Interface)),
    },
    {
      id: "a2a/skills",
      level: "MUST",
      clause: a2a("5.7, AgentSkill"),
      requires: "Every skill is identified, named, described and tagged.",
      fix: "Give each skill an `id`, a `name`, a `description` and one or more `tags`.",
      test: ({ root }) =>
        root
          .get("skills")
          .items()
          .map((one) => checkShape(one, Skill)),
    },
    {
      id: "a2a/provider",
      level: "MUST",
      clause: a2a("5.7, AgentProvider"),
      requires: "A `provider` gives both its `organization` and its `url`.",
      fix: "Add the missing member, or leave `provider` out.",
      test: ({ root }) =>
        checkShapeIfPresent(root.get("provider"), z.object({ organization: text, url: text })),
    },
    {
      id: "a2a/caching",
      level: "SHOULD",
      clause: a2a("8.6"),
      requires: "A hosted Agent Card can be cached and revalidated.",
      fix: "Send `Cache-Control: max-age=3600` and an `ETag`.",
      test: ({ reply }) =>
        reply && [
          headerOf(reply, "The GET", "Cache-Control", hasMaxAge),
          headerOf(reply, "The GET", "ETag", Boolean),
        ],
    },
  ]),
];
