// What each host does to a server. apps/host-rig/journeys/checker.journey.ts confirms the first
// four in the real programs, on both sides of every limit.
import { isDeepStrictEqual } from "node:util";
import { formatCount } from "@mcp-cards/core";
import { Ajv } from "ajv";
import { JsonNode } from "../json/node.js";
import { parseJson } from "../json/parse.js";
import { metaSchemaErrors } from "../json/schema.js";
import { type HostProfile, onResults, onTools, type Quirk } from "./effect.js";
import { bytesKeeping, keywordsIn } from "./schemas.js";

const sanitizeName = (name: string): string => name.replace(/[^\w-]/g, "_");

const textsOf = (result: JsonNode): string[] =>
  result
    .get("content")
    .items()
    .flatMap((block) => block.get("text").text ?? []);
const textOf = (result: JsonNode): string => textsOf(result).join("\n");
const structuredOrText = (result: JsonNode): string =>
  JSON.stringify(result.get("structuredContent").value) ?? textOf(result);

/** It has both text and structured content, and the one is not just the other's JSON. */
function textDiffersFromStructured(result: JsonNode): boolean {
  const { present, value } = result.get("structuredContent");
  const texts = textsOf(result);
  return present && texts.some((text) => !isDeepStrictEqual(parseJson(text).value, value));
}

const keepsStructured = onResults(
  "Drops",
  "a result's text, and gives the model only its structuredContent",
  textDiffersFromStructured,
);
const keepsText = onResults(
  "Drops",
  "a result's structuredContent, and gives the model only its text",
  textDiffersFromStructured,
);

const cutsInstructions =
  (max: number, kept = max, until = ""): Quirk =>
  ({ instructions = "" }) =>
    instructions.length > max && {
      verb: "Cuts",
      what: `the server's instructions from ${formatCount(instructions.length)} characters to ${formatCount(kept)}${until}`,
      tools: [],
    };

const isNoObject = (schema: JsonNode): boolean => schema.get("type").value !== "object";
const UNTYPED = 'whose input schema lacks "type": "object"';

const showsAppTools = onTools(
  "Shows",
  "the model tools that are meant for a view alone",
  (tool) => {
    const { value } = tool.get("_meta", "ui", "visibility");
    return Array.isArray(value) && !value.includes("model");
  },
);

const CODEX_KEEPS = [
  ...["type", "description", "enum", "const", "properties", "required", "additionalProperties"],
  ...["items", "minItems", "anyOf", "oneOf", "allOf", "$ref", "$defs", "definitions"],
];
/** The model loses nothing with these. */
const LABELS = ["$schema", "$id", "$comment", "title"];

const codexDrops: Quirk = (offer) => {
  const lostIn = (tool: JsonNode): string[] =>
    keywordsIn(tool)
      .map(({ key }) => key)
      .filter((key) => !CODEX_KEEPS.includes(key) && !LABELS.includes(key));
  const lost = [...new Set(offer.tools.flatMap(lostIn))].sort().join(", ");
  return onTools("Drops", `the schema keywords ${lost}`, (tool) => lostIn(tool).length)(offer);
};

function codexName(server: string, tool: string): string {
  const name = `mcp__${server}__${tool}`.replace(/\W/g, "_");
  return name.length > 128 ? `${name.slice(0, 115)}_HASH` : name;
}

function geminiName(server: string, tool: string): string {
  const name = `mcp_${server}_${tool}`.replace(/[^\w.:-]/g, "_");
  return name.length > 63 ? `${name.slice(0, 30)}...${name.slice(-30)}` : name;
}

const isInvalidDraft7 = (tool: JsonNode): boolean =>
  metaSchemaErrors(Ajv, new JsonNode({ ...(tool.get("inputSchema").value as object) })).length > 0;

export const HOST_PROFILES: HostProfile[] = [
  {
    id: "claude-code",
    title: "Claude Code",
    source: "Claude Code 2.1.358, as run with its tool search on",
    eras: ["modern", "legacy"],
    fullName: (server, tool) => sanitizeName(`mcp__${server}__${tool}`),
    maxName: 128,
    quirks: [
      onTools("Hides", `tools ${UNTYPED}`, (tool) => isNoObject(tool.get("inputSchema"))),
      onTools(
        "Hides",
        "tools with an argument whose name is not 1 to 64 letters, digits, dots, hyphens and underscores",
        (tool) =>
          tool
            .get("inputSchema", "properties")
            .members()
            .some(({ key }) => !/^[\w.-]{1,64}$/.test(key)),
      ),
      cutsInstructions(4096),
      onTools(
        "Cuts",
        "descriptions to 16,384 characters",
        (tool) => (tool.get("description").text ?? "").length > 16_384,
      ),
      onResults(
        "Cuts",
        "results of over 50,000 characters, which go to a file",
        (result) => structuredOrText(result).length > 50_000,
      ),
      onTools(
        "Drops",
        "anyOf, oneOf and allOf at the top of a schema, and says them in the description",
        (tool) => ["anyOf", "oneOf", "allOf"].some((key) => tool.get("inputSchema", key).present),
      ),
      keepsStructured,
    ],
  },
  {
    id: "codex",
    title: "Codex",
    source: "Codex 0.177.3, as run for the model gpt-5.5",
    eras: ["modern", "legacy"],
    fullName: codexName,
    separatesClashes: true,
    quirks: [
      cutsInstructions(250, 247, ", until the model searches for its tools"),
      onTools(
        "Cuts",
        "every argument's description out of schemas of over 5,000 bytes",
        (tool) => bytesKeeping(tool, CODEX_KEEPS) > 5000,
      ),
      onResults(
        "Cuts",
        "the middle out of results of over about 48,000 bytes",
        (result) => Buffer.byteLength(structuredOrText(result)) > 48_000,
      ),
      codexDrops,
      keepsStructured,
    ],
  },
  {
    id: "gemini-cli",
    title: "Gemini CLI",
    source: "Gemini CLI 0.72.0, as run",
    eras: ["legacy"],
    fullName: geminiName,
    quirks: [
      onTools(
        "Rejects",
        'every tool of the server, because a schema lacks "type": "object"',
        (tool) =>
          isNoObject(tool.get("inputSchema")) ||
          (tool.get("outputSchema").present && isNoObject(tool.get("outputSchema"))),
      ),
      onResults(
        "Hides",
        "results that have structuredContent and no content",
        (result) =>
          result.get("structuredContent").present && result.get("content").items().length === 0,
      ),
      onResults(
        "Cuts",
        "the middle out of results of over about 40,000 characters",
        (result) => textOf(result).length > 40_000,
      ),
      keepsText,
      showsAppTools,
    ],
  },
  {
    id: "opencode",
    title: "OpenCode",
    source: "OpenCode 1.19.5, as run",
    eras: ["legacy"],
    fullName: (server, tool) => sanitizeName(`${server}_${tool}`),
    quirks: [
      onTools("Rejects", `every tool of the server, because of one ${UNTYPED}`, (tool) =>
        isNoObject(tool.get("inputSchema")),
      ),
      onResults(
        "Cuts",
        "results of over 51,200 bytes or 2,000 lines, which go to a file",
        (result) =>
          Buffer.byteLength(textOf(result)) > 51_200 || textOf(result).split("\n").length > 2000,
      ),
      keepsText,
      showsAppTools,
    ],
  },
  {
    id: "vscode",
    title: "VS Code",
    source:
      "Not run. microsoft/vscode at 0052d68: contrib/mcp/common/mcpServer.ts; its manual, Use tools with agents",
    // Its source was not read for this, so no server is said to be of the wrong era.
    eras: ["legacy", "modern"],
    fullName: (server, tool) =>
      sanitizeName(`mcp_${server.toLowerCase().slice(0, 13)}_${tool}`).slice(0, 64),
    maxTools: 128,
    quirks: [
      onTools("Hides", "tools whose input schema is not valid as draft-07", isInvalidDraft7),
    ],
  },
];
