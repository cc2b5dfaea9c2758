import { isObject, type JsonObject, jsonFaultAt, lineAt, UserError } from "@mcp-cards/core";
import type { Card } from "../card/model.js";
import { fromAgentCard } from "./agent-card.js";
import { fromCatalog } from "./catalog.js";
import { fields, text } from "./fields.js";
import { fromServerCard } from "./server-card.js";

const GIVE_ONE = "Give the JSON of a Server Card, an AI Catalog or an A2A Agent Card.";

function parseJson(source: string, name: string): unknown {
  try {
    return JSON.parse(source);
  } catch (error) {
    const offset = jsonFaultAt(source, error);
    const line = offset !== undefined && lineAt(source, offset);
    let fault = `is not valid JSON${line ? ` (line ${line})` : ""}`;
    if (!source.trim()) fault = "is empty";
    else if (/^\s*</.test(source)) fault = "is HTML or XML, not JSON";
    else if (/^\s*(?:\/[/*]|#)/.test(source))
      fault = "opens with a comment, which JSON does not allow";
    else if (/^\s*https?:/i.test(source)) fault = "is an address, and nothing is fetched";
    throw new UserError({ code: "invalid_json", message: `${name} ${fault}.`, next: GIVE_ONE });
  }
}

/** Without a BOM, or the code fence that a copy from a chat brings along. Lines keep their numbers. */
function stripCodeFence(source: string): string {
  const bare = source.replace(/^\ufeff/, "").trimEnd();
  const isFenced = bare.trimStart().startsWith("```") && bare.endsWith("\n```");
  return isFenced ? bare.slice(0, -3).replace(/```.*/, "") : bare;
}

function readerOf(document: JsonObject): ((document: JsonObject) => Card) | undefined {
  const has = (...keys: string[]): boolean => keys.some((key) => key in document);
  if (Array.isArray(document.entries) && has("specVersion", "host")) return fromCatalog;
  if (text(document.$schema)?.includes("server-card") || isObject(document.serverInfo)) {
    return fromServerCard;
  }
  if (
    has("supportedInterfaces", "defaultInputModes") ||
    (has("name") && has("skills") && has("url", "capabilities"))
  ) {
    return fromAgentCard;
  }
  // Without `$schema`, only its name tells a Server Card from, say, a package.json.
  return (has("name") && (has("remotes") || text(document.$schema)?.includes("server.schema"))) ||
    /^[\w.-]+\/[\w.-]+$/.test(text(document.name) ?? "")
    ? fromServerCard
    : undefined;
}

/** The card for a discovery document, whose kind is told from its content. Errors call it `name`. */
export function cardFromDocument(source: string, name: string): Card {
  const parsed = fields(parseJson(stripCodeFence(source), name));
  // The registry answers with a server.json under `server`.
  const document = isObject(parsed.server) && !readerOf(parsed) ? parsed.server : parsed;
  const read = readerOf(document);
  if (read) return read(document);
  throw new UserError({
    code: "unknown_document",
    message: `${name} is JSON, but not a kind of document that can be drawn.`,
    next: GIVE_ONE,
  });
}
