// The probes that both eras share.
import { isObject, type JsonObject } from "@mcp-cards/core";
import type { JsonNode } from "../json/node.js";
import { LIMITS } from "../limits.js";
import { HTTP_TOKEN } from "../network/request.js";
import { type Exchange, FOREIGN_HOST, FOREIGN_ORIGIN, type Probe } from "./evidence.js";
import { headerValue, resultOf, type Session } from "./session.js";

export const LISTS = ["tools", "resources"] as const;
export type Listed = (typeof LISTS)[number];

const MISSING_URI = "mcp-cards-conformance://no-such-resource";

export const declares = (opening: Exchange, capability: string): boolean =>
  resultOf(opening).get("capabilities", capability).present;

export const viewUriOf = (tool: JsonNode): JsonNode => tool.get("_meta", "ui", "resourceUri");

export async function listAll(session: Session, probe: Probe, what: Listed): Promise<JsonNode[]> {
  const pages: JsonNode[][] = [];
  const cursors = new Set<string | undefined>();
  for (let cursor: string | undefined; !cursors.has(cursor); ) {
    cursors.add(cursor);
    const params = cursor === undefined ? undefined : { cursor };
    const page = await session.request(probe, `${what}/list`, params);
    pages.push(resultOf(page).get(what).objects());
    cursor = resultOf(page).get("nextCursor").text;
    if (cursor === undefined) break;
    if (cursors.has(cursor)) page.failure = "its pages repeat without end";
    if (pages.length >= LIMITS.pages) page.failure = `it has over ${LIMITS.pages} pages`;
    if (page.failure) break;
  }
  return pages.flat();
}

/** Lists what is offered and reads a little of it. Returns the tools, and a URI that can be read. */
export async function probeFeatures(
  session: Session,
  opening: Exchange,
): Promise<{ tools: JsonNode[]; uri?: string }> {
  const tools = await listAll(session, "list", "tools");
  const resources = await listAll(session, "list", "resources");
  const paged = LISTS.find((what) => declares(opening, what));
  if (paged) {
    const deviation = { description: "with a made-up cursor" };
    await session.request("bad-cursor", `${paged}/list`, { cursor: "not a cursor" }, deviation);
  }
  const views = new Set(tools.flatMap((tool) => viewUriOf(tool).text ?? []));
  for (const uri of [...views].filter((one) => one.startsWith("ui://")).slice(0, LIMITS.views))
    await session.request(
      "read-view",
      "resources/read",
      { uri },
      { description: `of ${JSON.stringify(uri)}` },
    );
  if (!declares(opening, "resources")) return { tools };
  const size = (resource: JsonNode): number => Number(resource.get("size").value) || 0;
  const uri = resources.find((one) => size(one) < LIMITS.bytes / 2)?.get("uri").text;
  if (uri !== undefined) await session.request("read", "resources/read", { uri });
  const deviation = { description: "of an unknown URI" };
  await session.request("read-missing", "resources/read", { uri: MISSING_URI }, deviation);
  return { tools, uri: uri ?? MISSING_URI };
}

/** Sends a harmless request with a foreign Origin, and with a foreign Host as in DNS rebinding. */
export async function probeGuards(session: Session, method: string, local: boolean): Promise<void> {
  const origin = { description: "with a foreign Origin", headers: { Origin: FOREIGN_ORIGIN } };
  await session.request("foreign-origin", method, undefined, origin);
  const host = { description: "with a foreign Host", headers: { Host: FOREIGN_HOST } };
  if (local) await session.request("foreign-host", method, undefined, host);
}

/** Calls the tools that the person named, and no others. */
export async function callNamed(
  session: Session,
  tools: JsonNode[],
  calls: Record<string, JsonObject>,
): Promise<void> {
  for (const [name, args] of Object.entries(calls)) {
    const tool = tools.find((one) => one.get("name").value === name);
    if (!tool) continue;
    const mirrored = session.era === "modern" ? mirroredHeaders(tool.get("inputSchema"), args) : [];
    const deviation = {
      description: `of ${JSON.stringify(name)}`,
      headers: Object.fromEntries(mirrored),
    };
    await session.request("call", "tools/call", { name, arguments: args }, deviation);
  }
}

function mirroredHeaders(schema: JsonNode, args: JsonObject): [string, string][] {
  return schema
    .get("properties")
    .members()
    .flatMap((property): [string, string][] => {
      const value = args[property.key];
      if (isObject(value)) return mirroredHeaders(property, value);
      const name = property.get("x-mcp-header").text ?? "";
      if (value === undefined || value === null || !HTTP_TOKEN.test(name)) return [];
      return [[`Mcp-Param-${name}`, headerValue(String(value))]];
    });
}
