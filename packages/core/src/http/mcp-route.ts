import { toNodeHandler } from "@modelcontextprotocol/node";
import {
  type AuthInfo,
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { createSdkServer } from "../serving/server.js";
import type { ServerDefinition } from "../tools/definition.js";
import type { Awaitable } from "../tools/tool.js";

/** A function may give each caller its own tools, or throw to refuse the request. */
export type DefinitionSource =
  ServerDefinition | ((request: FastifyRequest) => Awaitable<ServerDefinition>);

// The SDK passes `authInfo` through untouched, so it carries each request's definition.
const carry = (definition: ServerDefinition): AuthInfo => ({
  token: "",
  clientId: "",
  scopes: [],
  extra: { definition },
});
const carried = (auth: AuthInfo | undefined): ServerDefinition =>
  auth?.extra?.definition as ServerDefinition;

/** Serves stateless Streamable HTTP at `/mcp`, in both eras. Bodies are limited to 4 MiB. */
export function mcpRoute(app: FastifyInstance, source: DefinitionSource): void {
  const modern = createMcpHandler(({ authInfo }) => createSdkServer(carried(authInfo), "http"), {
    legacy: "reject",
  });
  const handle = toNodeHandler({
    fetch: async (request, options) =>
      (await isLegacyRequest(request))
        ? answerLegacy(request, carried(options?.authInfo))
        : modern.fetch(request, options),
  });

  app.register(async (scope) => {
    // The SDK reads the body itself, so that a malformed one gets a JSON-RPC error.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser("*", (_request, _body, done) => done(null));
    scope.addHook("preClose", () => modern.close());
    scope.all("/mcp", async (request, reply) => {
      const definition = typeof source === "function" ? await source(request) : source;
      reply.hijack();
      reply.raw.setHeader("cache-control", "no-store");
      await handle(Object.assign(request.raw, { auth: carry(definition) }), reply.raw);
    });
  });
}

// The SDK's own fallback always answers with an event stream. Plain JSON also suits curl.
async function answerLegacy(request: Request, definition: ServerDefinition): Promise<Response> {
  if (request.method !== "POST") {
    const error = { code: -32000, message: "Method not allowed. Send requests with POST." };
    return Response.json(
      { jsonrpc: "2.0", error, id: null },
      { status: 405, headers: { allow: "POST" } },
    );
  }
  const server = createSdkServer(definition, "http");
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: undefined,
    enableJsonResponse: true,
  });
  await server.connect(transport);
  const left = new Promise<Response>((resolve) =>
    request.signal.addEventListener("abort", () => resolve(new Response(null, { status: 499 }))),
  );
  try {
    return await Promise.race([transport.handleRequest(request), left]);
  } finally {
    await server.close();
  }
}
