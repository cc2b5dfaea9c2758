export type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
export { createHttpApp, type HttpOptions, listen } from "./app.js";
export { bearerToken, isSameSecret } from "./bearer.js";
export {
  type DiscoveryOptions,
  discoveryRoutes,
  documentRoute,
  type HttpDocument,
} from "./documents.js";
export { type DefinitionSource, mcpRoute } from "./mcp-route.js";
export { type RunningServer, serveHttp } from "./serve.js";
