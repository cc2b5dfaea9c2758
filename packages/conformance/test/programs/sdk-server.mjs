// Plain servers, as each SDK's own guide builds them: sdk-server.mjs (1|2) (stdio|http|sessions|modern) [open]
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import * as z from "zod";

const [line, transport, open] = process.argv.slice(2);
const { McpServer } = await (line === "1"
  ? import("@modelcontextprotocol/sdk/server/mcp.js")
  : import("@modelcontextprotocol/server"));

function build() {
  const server = new McpServer({ name: "plain", version: "1.0.0" });
  const config = {
    inputSchema: z.object({ a: z.number(), b: z.number() }),
    outputSchema: z.object({ sum: z.number() }),
  };
  server.registerTool("add", config, ({ a, b }) => ({
    content: [{ type: "text", text: JSON.stringify({ sum: a + b }) }],
    structuredContent: { sum: a + b },
  }));
  server.registerResource("greeting", "plain://hello", {}, (uri) => ({
    contents: [{ uri: uri.href, text: "Hello" }],
  }));
  return server;
}

async function firstLineHandler() {
  const { StreamableHTTPServerTransport } = await import(
    "@modelcontextprotocol/sdk/server/streamableHttp.js"
  );
  const sessions = new Map();
  return async (request, response) => {
    if (transport === "http" && request.method !== "POST") return response.writeHead(405).end();
    const id = request.headers["mcp-session-id"];
    if (id && !sessions.has(id)) return response.writeHead(404).end();
    if (id) return sessions.get(id).handleRequest(request, response);
    const fresh = new StreamableHTTPServerTransport({
      sessionIdGenerator: transport === "sessions" ? randomUUID : undefined,
      onsessioninitialized: (created) => sessions.set(created, fresh),
      onsessionclosed: (closed) => sessions.delete(closed),
    });
    await build().connect(fresh);
    await fresh.handleRequest(request, response);
  };
}

async function secondLineHandler() {
  const { createMcpHandler } = await import("@modelcontextprotocol/server");
  const { toNodeHandler } = await import("@modelcontextprotocol/node");
  return toNodeHandler(createMcpHandler(build, transport === "modern" ? { legacy: "reject" } : {}));
}

if (transport !== "stdio") {
  const handle = await (line === "1" ? firstLineHandler() : secondLineHandler());
  const http = createServer((request, response) => {
    const foreign = request.headers.origin || !request.headers.host.startsWith("127.0.0.1:");
    if (request.url !== "/mcp") response.writeHead(404).end();
    else if (foreign && !open) response.writeHead(403).end();
    else handle(request, response);
  });
  http.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${http.address().port}/mcp`));
} else if (line === "1") {
  const { StdioServerTransport } = await import("@modelcontextprotocol/sdk/server/stdio.js");
  await build().connect(new StdioServerTransport());
} else {
  (await import("@modelcontextprotocol/server/stdio")).serveStdio(build);
}
