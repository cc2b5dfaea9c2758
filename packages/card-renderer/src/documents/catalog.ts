import { counted, formatCount, type JsonObject } from "@mcp-cards/core";
import type { Card, Skill } from "../card/model.js";
import { clip, versionLabel } from "../card/wording.js";
import { fromAgentCard } from "./agent-card.js";
import { capabilityNames, domainOf, fields, joined, records, rows, text, texts } from "./fields.js";
import { fromServerCard } from "./server-card.js";

const KINDS = new Map([
  ["application/mcp-server-card+json", "MCP server"],
  ["application/a2a-agent-card+json", "A2A agent"],
  ["application/ai-catalog+json", "AI Catalog"],
  ["application/ai-skill", "skill"],
]);

const READERS = new Map([
  ["MCP server", fromServerCard],
  ["A2A agent", fromAgentCard],
]);

interface Entry extends Skill {
  source: string;
  mediaType: string;
}

function entryOf(entry: JsonObject): Entry {
  const inline = fields(entry.data);
  // Older drafts say `mediaType`.
  const mediaType = text(entry.type) ?? text(entry.mediaType) ?? "";
  const kind = KINDS.get(mediaType) ?? mediaType;
  const inner = READERS.get(kind)?.(inline);
  const { displayName, identifier } = fields(entry.publisher);
  const capabilities = joined(capabilityNames(entry.capabilities));
  const facts = rows([
    ["Publisher", displayName ?? identifier],
    ["Updated", text(entry.updatedAt)?.slice(0, 10)],
    ["Capabilities", capabilities],
  ]);
  return {
    name: texts([entry.displayName, inline.title, inline.name, entry.identifier])[0] ?? "(unnamed)",
    version: text(entry.version) ?? text(fields(inline.serverInfo ?? inline).version),
    kind,
    description: text(entry.description) ?? text(inline.description),
    examples: texts(entry.representativeQueries),
    notes: [...facts, ...(inner?.details ?? [])].map(({ label, value }) => `${label}: ${value}`),
    tags: texts(entry.tags),
    mediaType,
    source: text(entry.url) ?? (entry.data === undefined ? "(no address)" : "(in the catalog)"),
  };
}

export function fromCatalog(document: JsonObject): Card {
  const host = fields(document.host);
  const entries = records(document.entries).map(entryOf);
  const identifier = text(host.identifier);
  const [, named] =
    /^(?:did:web:)?([\w-]+\.[\w.-]+)(?:$|:|%3A)/.exec(identifier?.slice(0, 300) ?? "") ?? [];
  const domain = domainOf(named && `https://${named}`, identifier, host.documentationUrl);
  const description =
    text(host.description) ?? (entries.length === 1 ? entries[0]?.description : undefined);
  const all = [...new Set(entries.map(({ name }) => name))];
  const names = all.slice(0, 3).map((name) => clip(name, 40));
  const rest =
    all.length > names.length ? ` and ${formatCount(all.length - names.length)} more` : "";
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
    skills: entries.map(({ source: _source, mediaType: _mediaType, ...skill }) => skill),
    discovery: entries.map(({ name, version, source, mediaType }) => {
      return { concern: joined([name, versionLabel(version)], " "), source, mediaType };
    }),
  };
}
