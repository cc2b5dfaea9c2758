import type { ServerDefinition } from "../tools/definition.js";
import { createHttpApp, type HttpOptions, listen } from "./app.js";
import { bearerToken, isSameSecret, mintToken } from "./bearer.js";
import { discoveryRoutes } from "./documents.js";
import { mcpRoute } from "./mcp-route.js";

export interface RunningServer {
  /** Such as `http://127.0.0.1:3000`. MCP is at `/mcp`. */
  origin: string;
  /** The bearer token that `/mcp` needs, if it needs one. */
  token?: string;
  close(): Promise<void>;
}

const TOKEN_HEADER = {
  name: "Authorization",
  description: "Bearer, a space, and the server's token",
  isRequired: true,
  isSecret: true,
};
const UNAUTHORIZED = {
  code: "unauthorized",
  message: "The bearer token is missing or wrong.",
  next: 'Send the token that the server was given or made at its start, as "Authorization: Bearer".',
};

/**
 * Serves a definition at `/mcp`, with its Server Card and AI Catalog. Loopback proves nothing about
 * a caller, so one that `needsToken` gets a new token unless `token` is given.
 */
export async function serveHttp(
  definition: ServerDefinition,
  options: HttpOptions & { port: number; token?: string },
): Promise<RunningServer> {
  const token = options.token || (definition.needsToken ? mintToken() : undefined);
  const app = createHttpApp(options);
  app.register(async (guarded) => {
    guarded.addHook("onRequest", async (request, reply) => {
      if (!token || isSameSecret(bearerToken(request) ?? "", token)) return;
      return reply.code(401).header("www-authenticate", "Bearer").send({ error: UNAUTHORIZED });
    });
    mcpRoute(guarded, definition);
  });
  discoveryRoutes(app, definition, token ? { headers: [TOKEN_HEADER] } : {});
  return { origin: await listen(app, options), token, close: () => app.close() };
}
