import { createHttpApp, type FastifyInstance } from "@mcp-cards/core/http";
import type { Relay } from "../relay.js";
import { pairingRoutes } from "./api/pairing.js";
import { apiRoutes } from "./api/routes.js";
import { healthRoutes } from "./health.js";
import { mcpRoutes } from "./mcp/routes.js";
import { metricsRoutes } from "./metrics.js";
import { oauthRoutes } from "./oauth/routes.js";
import { peerRoutes } from "./peers/routes.js";
import { logRequests } from "./request-log.js";
import { answerBadUrl } from "./requests.js";
import { dropForwardedPorts } from "./source.js";
import { webRoutes } from "./web/routes.js";

const REQUEST_TIMEOUT_MS = 60_000;

/** Each group keeps its parsers, hooks and error handler to itself. */
const ROUTE_GROUPS = [
  apiRoutes,
  pairingRoutes,
  mcpRoutes,
  peerRoutes,
  oauthRoutes,
  healthRoutes,
  webRoutes,
];

/** The relay's HTTP app, not yet listening. `prepare` runs before any route is added. */
export function buildApp(relay: Relay, prepare?: (app: FastifyInstance) => void): FastifyInstance {
  const { host, publicUrl, trustedProxies } = relay.settings;
  const app = createHttpApp({
    host,
    trustedProxies,
    allowedHosts: publicUrl ? [new URL(publicUrl).hostname] : [],
    allowedOrigins: publicUrl ? [publicUrl] : [],
    remedies: {
      host: "Use the relay's public URL, or have its operator set RELAY_PUBLIC_URL to this one.",
      origin: "Use the relay's own pages, or have its operator correct RELAY_PUBLIC_URL.",
    },
    fastify: { requestTimeout: REQUEST_TIMEOUT_MS, frameworkErrors: answerBadUrl },
  });
  prepare?.(app);
  dropForwardedPorts(app);
  logRequests(app);
  metricsRoutes(app, relay);
  for (const addRoutes of ROUTE_GROUPS) addRoutes(app, relay);
  return app;
}
