// An MCP endpoint that keeps every rule, written without an SDK so that a test can break any one.
import { randomUUID } from "node:crypto";

export const MODERN = "2026-07-28";
export const META = "io.modelcontextprotocol/";
const LEGACY = ["2025-11-25", "2025-06-18"];

export const errorReply = (status, id, code, data?) => ({
  status,
  headers: {},
  json: { jsonrpc: "2.0", id: id ?? null, error: { code, message: "Refused", data } },
});
export const resultReply = (id, result) => ({
  status: 200,
  headers: {},
  json: { jsonrpc: "2.0", id, result },
});
const bare = (status) => ({ status, headers: {} });

export const goodTools = () => [
  {
    name: "forecast",
    inputSchema: {
      type: "object",
      properties: { city: { type: "string", "x-mcp-header": "City" } },
    },
    outputSchema: {
      type: "object",
      properties: { degrees: { type: "number" } },
      required: ["degrees"],
    },
    _meta: { ui: { resourceUri: "ui://forecast" } },
  },
  { name: "alerts", inputSchema: { type: "object" } },
  { name: "erase_history", inputSchema: { type: "object" } },
];

function featureResult(world, { method, params }) {
  const { tools, resources } = world;
  if (method === "tools/list") {
    if (params?.cursor === undefined) return { tools: tools.slice(0, 2), nextCursor: "more" };
    return params.cursor === "more" ? { tools: tools.slice(2) } : -32602;
  }
  if (method === "tools/call")
    return {
      content: [{ type: "text", text: '{"degrees": 21}' }],
      structuredContent: { degrees: 21 },
    };
  if (method === "resources/list" && resources) return { resources };
  if (method !== "resources/read" || !resources) return -32601;
  const found = resources.find(({ uri }) => uri === params.uri);
  return found
    ? { contents: [{ uri: found.uri, mimeType: found.mimeType, text: "Hello" }] }
    : -32602;
}

function answerModern(world, { headers, rpc }) {
  const { id, method, params } = rpc;
  const version = params?._meta?.[`${META}protocolVersion`];
  if (!version || !params._meta[`${META}clientCapabilities`]) return errorReply(400, id, -32602);
  const name = headers["mcp-name"]?.replace(/^=\?base64\?(.*)\?=$/, (_, text) =>
    Buffer.from(text, "base64").toString(),
  );
  const mirrored =
    headers["mcp-protocol-version"] === version &&
    headers["mcp-method"] === method &&
    name === (params.uri ?? params.name) &&
    headers["mcp-param-city"] === params.arguments?.city;
  if (!mirrored) return errorReply(400, id, -32020);
  if (version !== MODERN)
    return errorReply(400, id, -32022, { supported: [MODERN], requested: version });
  if (id === undefined) return bare(202);
  const result =
    method === "server/discover"
      ? { supportedVersions: [MODERN], capabilities: world.capabilities }
      : featureResult(world, rpc);
  if (typeof result === "number") return errorReply(result === -32601 ? 404 : 200, id, result);
  const _meta = { [`${META}serverInfo`]: world.info };
  const reply = resultReply(id, {
    ...result,
    resultType: "complete",
    ttlMs: 0,
    cacheScope: "private",
    _meta,
  });
  return { ...reply, stream: method === "resources/read", headers: { "x-accel-buffering": "no" } };
}

function answerLegacy(world, { verb, headers, rpc }) {
  if (rpc?.method === "initialize") {
    const asked = rpc.params.protocolVersion;
    const protocolVersion = LEGACY.includes(asked) ? asked : LEGACY[1];
    const session = world.newSessionId?.() ?? randomUUID();
    world.sessions.add(session);
    const result = { protocolVersion, capabilities: world.capabilities, serverInfo: world.info };
    return { ...resultReply(rpc.id, result), headers: { "mcp-session-id": session } };
  }
  const session = headers["mcp-session-id"];
  if (!session || !LEGACY.includes(headers["mcp-protocol-version"])) return bare(400);
  if (!world.sessions.has(session)) return bare(404);
  if (verb === "DELETE") return world.sessions.delete(session) && bare(200);
  if (verb === "GET") return bare(405);
  if (rpc.id === undefined) return bare(202);
  const result = rpc.method === "ping" ? {} : featureResult(world, rpc);
  return typeof result === "number" ? errorReply(200, rpc.id, result) : resultReply(rpc.id, result);
}

export function answerMcp(world, request) {
  const { verb, headers, rpc } = request;
  if (headers.origin || headers.host !== new URL(world.origin).host) return bare(403);
  if (world.token && headers.authorization !== `Bearer ${world.token}`)
    return { status: 401, headers: { "www-authenticate": world.challenge ?? "Bearer" } };
  if (request.modern && verb === "POST") return answerModern(world, request);
  if (!world.modernOnly) return answerLegacy(world, request);
  return verb === "POST" ? errorReply(400, rpc.id, -32022, { supported: [MODERN] }) : bare(405);
}
