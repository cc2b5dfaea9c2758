import type { ServerDefinition } from "../tools/definition.js";
import { createHttpApp, type HttpOptions, listen } from "./app.js";
import { discoveryRoutes } from "./documents.js";
import { mcpRoute } from "./mcp-route.js";

export interface RunningServer {
  /** Such as `http://127.0.0.1:3000`. MCP is at `/mcp`. */
  origin: string;
  close(): Promise<void>;
}

/** Serves a definition at `/mcp`, with its Server Card and AI Catalog. There is no authentication. */
export async function serveHttp(
  definition: ServerDefinition,
  options: HttpOptions & { port: number },
): Promise<RunningServer> {
  const app = createHttpApp(options);
  mcpRoute(app, definition);
  discoveryRoutes(app, definition);
  return { origin: await listen(app, options), close: () => app.close() };
}
