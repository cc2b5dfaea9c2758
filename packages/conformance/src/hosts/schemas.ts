// Reading a tool's input schema as a host does.
import { isObject } from "@mcp-cards/core";
import type { JsonNode } from "../json/node.js";

const MAPS = ["properties", "patternProperties", "$defs", "definitions"];
const LISTS = ["anyOf", "oneOf", "allOf", "prefixItems", "items"];
const SINGLE = ["items", "additionalProperties", "not"];

/** The schema and those inside it. A property that is named like a keyword is not taken for one. */
function subschemas(schema: JsonNode): JsonNode[] {
  if (!isObject(schema.value)) return [];
  const inner = [
    ...MAPS.flatMap((key) => schema.get(key).members()),
    ...LISTS.flatMap((key) => schema.get(key).items()),
    ...SINGLE.map((key) => schema.get(key)),
  ];
  return [schema, ...inner.flatMap(subschemas)];
}

export const keywordsIn = (tool: JsonNode): JsonNode[] =>
  subschemas(tool.get("inputSchema")).flatMap((schema) => schema.members());

/** The schema's size as compact JSON, once only the keywords in `kept` are left. */
export function bytesKeeping(tool: JsonNode, kept: string[]): number {
  const schemas = new Set(subschemas(tool.get("inputSchema")).map(({ value }) => value));
  const json = JSON.stringify(tool.get("inputSchema").value, function (key, value) {
    return schemas.has(this) && !kept.includes(key) ? undefined : value;
  });
  return Buffer.byteLength(json ?? "");
}
