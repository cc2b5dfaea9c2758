import { counted, formatCount, type JsonObject } from "@mcp-cards/core";
import type { Card } from "../card/model.js";
import { clip } from "../card/wording.js";
import { domainOf, fields, records, rows, text, texts } from "./fields.js";

const KINDS = new Map([
  ["application/mcp-server-card+json", "MCP server"],
  ["application/a2a-agent-card+json", "A2A agent"],
  ["application/ai-catalog+json", "AI Catalog"],
  ["application/ai-skill", "skill"],
]);

export function fromCatalog(document: JsonObject): Card {
  const host = fields(document.host);
  const entries = records(document.entries).map((entry) => {
    const inline = fields(entry.data);
    return {
      name:
        texts([entry.displayName, inline.title, inline.name, entry.identifier])[0] ?? "(unnamed)",
      description: text(entry.description) ?? text(inline.description),
      tags: texts(entry.tags),
      // Older drafts say `mediaType`.
      mediaType: text(entry.type) ?? text(entry.mediaType) ?? "",
      source: text(entry.url) ?? (entry.data === undefined ? "(no address)" : "(in the catalog)"),
    };
  });
  const identifier = text(host.identifier);
  const domain =
    /^(?:did:web:)?([\w-]+\.[\w.-]+)(?:$|:|%3A)/.exec(identifier?.slice(0, 300) ?? "")?.[1] ??
    domainOf(identifier, host.documentationUrl);
  const description =
    text(host.description) ?? (entries.length === 1 ? entries[0]?.description : undefined);
  const names = entries.slice(0, 3).map(({ name }) => clip(name, 40));
  const rest =
    entries.length > names.length ? ` and ${formatCount(entries.length - names.length)} more` : "";
  return {
    name: text(host.displayName) ?? domain ?? "AI Catalog",
    title: `AI Catalog · ${counted(entries.length, "entry", "entries")}`,
    oneLiner: description || entries.length === 0 ? undefined : `Lists ${names.join(", ")}${rest}.`,
    description,
    domain,
    details: rows([
      ["Host", identifier],
      ["Documentation", host.documentationUrl],
      ["Format", `AI Catalog ${text(document.specVersion) ?? ""}`],
    ]),
    skills: entries.map(({ name, description, tags, mediaType }) => {
      return { name, description, tags, kind: KINDS.get(mediaType) ?? mediaType };
    }),
    discovery: entries.map(({ name, source, mediaType }) => ({ concern: name, source, mediaType })),
  };
}
