import { errorReply, META, resultReply } from "../mock/endpoint.js";
import { all, type Cases, header, set } from "./case.js";

const legacy = (method) => ({ modern: false, method });
const modern = (method) => ({ modern: true, method });
const inResult = (match, path, value?) => (world) => world.onResult(match, set(path, value));
const answer = (match, make) => (world) => world.on(match, (_, { rpc }) => make(rpc?.id));
const accepts = (match) => answer(match, (id) => resultReply(id, {}));
const restatus = (match, from, to) => (world) =>
  world.on(match, (reply) => reply.status === from && { ...reply, status: to });
const recode = (match, from, to) => (world) =>
  world.on(match, ({ json }) => json?.error?.code === from && set("error.code", to)(json));
const modernOnly = (fault) => ({
  given: all(set("modernOnly", true), set("card.remotes.0.supportedProtocolVersions")),
  fault,
});
const counting = (make) => (world) => {
  let count = 0;
  world.newSessionId = () => make(count++);
};
/** Changes the first page of tools the nth time that the modern era lists it. */
const onListing = (nth, change) => (world) => {
  let count = 0;
  world.onResult(
    modern("tools/list"),
    (result) => result.nextCursor && ++count === nth && change(result.tools),
  );
};

export const protocolCases: Cases = {
  "http/origin": {
    origin: "http://localhost",
    fault: accepts(({ path, headers }) => path === "/mcp" && headers.origin),
  },
  "http/host": {
    origin: "http://localhost",
    fault: accepts(({ path, headers }) => path === "/mcp" && headers.host !== "localhost"),
  },
  "http/auth": set("token"),
  "http/reply-type": header(legacy("ping"), "content-type", "text/plain"),
  "http/notification": restatus({ path: "/mcp" }, 202, 200),
  "http/stream-ends": {
    fault: (world) => world.on(modern("resources/read"), set("staysOpen", true)),
    options: { timeoutMs: 10_000 },
  },
  "rpc/envelope": (world) =>
    world.on(legacy("ping"), ({ json }) => json && set("id", String(json.id))(json)),
  "rpc/capabilities": set("capabilities.resources"),
  "rpc/wire-schema": set("resources.0.name"),
  "rpc/bad-cursor": answer(
    ({ rpc }) => rpc?.params?.cursor && rpc.params.cursor !== "more",
    (id) => resultReply(id, { tools: [] }),
  ),
  "tools/schemas": set("tools.1.inputSchema.properties", { area: { type: "text" } }),
  "tools/names": set("tools.1.name", "storm alerts"),
  "tools/output": set("tools.0.outputSchema.required", ["degrees", "wind"]),
  "tools/output-text": inResult({ method: "tools/call" }, "content.0.text", "It is mild."),
  "apps/view": set("resources.1.mimeType", "text/html"),

  "legacy/initialize": {
    fault: inResult(legacy("initialize"), "serverInfo"),
    also: ["rpc/wire-schema"],
  },
  "legacy/negotiation": (world) =>
    world.onResult(legacy("initialize"), (result, { rpc }) =>
      set("protocolVersion", rpc.params.protocolVersion)(result),
    ),
  "legacy/ping": inResult(legacy("ping"), "pong", true),
  "legacy/version-header": accepts(
    ({ method, headers }) => method === "ping" && headers["mcp-protocol-version"] < "2024",
  ),
  "legacy/get": restatus({ path: "/mcp", verb: "GET" }, 405, 404),
  "legacy/session-id": (world) => set("newSessionId", () => `id ${crypto.randomUUID()}`)(world),
  "legacy/session-random": counting((count) => `session-of-this-server-${count}`),
  "legacy/session-required": restatus(
    ({ method, headers }) => method === "ping" && !headers["mcp-session-id"],
    400,
    404,
  ),
  "legacy/session-ended": restatus(legacy("ping"), 404, 400),
  "legacy/resource-missing": recode(legacy("resources/read"), -32602, -32603),

  "modern/discover": answer(
    ({ method, rpc }) => method === "server/discover" && rpc.id <= 2,
    (id) => errorReply(404, id, -32601),
  ),
  "modern/result-type": inResult(modern("tools/list"), "resultType"),
  "modern/server-info": inResult(modern("tools/list"), "_meta"),
  "modern/meta-required": restatus(
    ({ rpc }) => rpc?.params?._meta && !rpc.params._meta[`${META}clientCapabilities`],
    400,
    200,
  ),
  "modern/unsupported-version": (world) =>
    world.on({ modern: true }, ({ json }) => json?.error && set("error.data")(json)),
  "modern/version-mismatch": recode(
    ({ rpc }) => rpc?.params?._meta?.[`${META}protocolVersion`] === "2025-11-25",
    -32020,
    -32022,
  ),
  "modern/method-header": accepts(({ modern, headers }) => modern && !headers["mcp-method"]),
  "modern/name-header": recode(modern("resources/read"), -32020, -32600),
  "modern/name-encoded": answer(
    ({ headers }) => headers["mcp-name"]?.startsWith("=?"),
    (id) => errorReply(400, id, -32020),
  ),
  "modern/header-case": answer(
    ({ rawHeaders }) => rawHeaders.includes("MCP-METHOD"),
    (id) => errorReply(400, id, -32020),
  ),
  "modern/unknown-method": restatus({ modern: true }, 404, 200),
  "modern/error-codes": answer(
    ({ path, modern, headers }) => path === "/mcp" && modern && headers.origin,
    (id) => errorReply(403, id, -32042),
  ),
  "modern/no-server-requests": (world) =>
    world.on(modern("resources/read"), set("before", [{ jsonrpc: "2.0", id: 1, method: "ping" }])),
  "modern/no-unasked-input": inResult(modern("resources/list"), "resultType", "input_required"),
  "modern/no-buffering": header({ modern: true }, "x-accel-buffering"),
  "modern/cache-hints": inResult(modern("resources/list"), "ttlMs", -1),
  "modern/cache-pages": inResult(
    ({ modern, rpc }) => modern && rpc.params.cursor,
    "cacheScope",
    "public",
  ),
  "modern/list-stable": onListing(3, (tools) => tools.pop()),
  "modern/list-order": onListing(2, (tools) => tools.reverse()),
  "modern/param-headers": set("tools.1.inputSchema.properties", {
    depth: { type: "number", "x-mcp-header": "Depth" },
  }),
  "modern/extension-keys": set("capabilities.extensions", { "weather alerts": {} }),
  "modern/resource-missing": (world) =>
    world.on(
      modern("resources/read"),
      ({ json }) => json.error?.code === -32602 && resultReply(json.id, { contents: [] }),
    ),
  "modern/legacy-traffic": modernOnly(restatus({ path: "/mcp", verb: "DELETE" }, 405, 404)),
  "modern/legacy-hint": modernOnly((world) =>
    world.on(legacy("initialize"), ({ json }) => json && set("error.data")(json)),
  ),
};

/** The word that makes test/programs/scripted.mjs break each rule. */
export const stdioCases = { "stdio/clean-stdout": "banner", "stdio/exit": "linger" };
