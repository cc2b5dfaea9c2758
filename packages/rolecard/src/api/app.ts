import { callTool } from "@mcp-cards/core";
import { formatBytes } from "@mcp-cards/core/files";
import {
  bearerToken,
  createHttpApp,
  discoveryRoutes,
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
  isSameSecret,
  mcpRoute,
} from "@mcp-cards/core/http";
import { errorCode, isLoopback, toUserError } from "@mcp-cards/core/internal";
import { INFO } from "../info.js";
import { t } from "../language.js";
import { MAX_BODY_BYTES } from "../limits.js";
import { currentRole } from "../roles/current.js";
import type { Library } from "../roles/library.js";
import { serverFor } from "../server.js";
import { roleTools } from "../tools.js";
import { argumentsOf } from "./arguments.js";
import { apiToken } from "./token.js";

const HEALTH_PATH = "/api/health";

const refuse = (reply: FastifyReply, status: number, error: string): FastifyReply =>
  reply.code(status).send({ error });

/** The loopback API, ready for requests but not listening. */
export async function createApi(library: Library): Promise<FastifyInstance> {
  const app = createHttpApp({ fastify: { bodyLimit: MAX_BODY_BYTES } });
  app.addHook("onRequest", (request, reply) => guard(library, request, reply));
  app.register(async (scope) => apiRoutes(scope, library));

  const server = serverFor(library);
  mcpRoute(app, server);
  const description = "Bearer, a space, and rolecard's local token";
  discoveryRoutes(app, server, {
    headers: [{ name: "Authorization", description, isRequired: true, isSecret: true }],
  });
  await app.ready();
  return app;
}

async function hasToken(library: Library, request: FastifyRequest): Promise<boolean> {
  const offered = [request.headers["x-mcp-token"], bearerToken(request)].filter(
    (one) => typeof one === "string",
  );
  if (offered.length === 0) return false;
  const token = await apiToken(library.folders.state);
  return offered.some((one) => isSameSecret(one, token));
}

/** Answers 403, 401, 404 or 405, in that order, before any body is read. */
async function guard(
  library: Library,
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<FastifyReply | undefined> {
  if (!isLoopback(request.ip.replace(/^::ffff:/, ""))) {
    return refuse(reply, 403, t("api.loopback_only"));
  }
  const { url: route, config } = request.routeOptions;
  // Only the discovery documents are open to any origin, and they hold nothing of the person's.
  if (config.anyOrigin) return undefined;
  reply.header("cache-control", "no-store");
  // Bodies are JSON whatever their label says.
  if (route?.startsWith("/api/")) delete request.raw.headers["content-type"];
  if (route === HEALTH_PATH) return undefined;

  if (!(await hasToken(library, request))) {
    return refuse(reply.header("www-authenticate", "Bearer"), 401, t("api.bad_token"));
  }
  const { method, url, server } = request;
  const [path = ""] = url.split("?");
  if (!route && !server.hasRoute({ method: "GET", url: path })) {
    return refuse(reply, 404, t("api.unknown_route", path));
  }
  if (route !== "/mcp" && method !== "GET" && method !== "POST") {
    const error = t("api.unsupported_method", method);
    return refuse(reply.header("allow", "GET, POST"), 405, error);
  }
  return undefined;
}

function apiRoutes(app: FastifyInstance, library: Library): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, (_request, body, done) => done(null, body));
  app.setErrorHandler((error, _request, reply) => {
    const tooLarge = t("api.body_too_large", formatBytes(MAX_BODY_BYTES));
    const isTooLarge = errorCode(error) === "FST_ERR_CTP_BODY_TOO_LARGE";
    refuse(reply, 400, isTooLarge ? tooLarge : String(toUserError(error)));
  });

  const routes = {
    "/api/roles": roleTools.list,
    "/api/role/get": roleTools.get,
    "/api/role/current": roleTools.setCurrent,
    "/api/role/clear": roleTools.clearCurrent,
    "/api/role/sections": roleTools.sections,
    "/api/role/save": roleTools.save,
    "/api/blocks/render": roleTools.render,
  };
  for (const [path, toolFor] of Object.entries(routes)) {
    const tool = toolFor(library);
    app.all(path, async (request, reply) => {
      const { text, hints } = await callTool(tool, argumentsOf(request));
      // The body's shape is fixed, so a notice travels beside it.
      if (hints.length > 0) {
        reply.header("x-rolecard-notice", encodeURIComponent(hints.join("\n").toWellFormed()));
      }
      return reply.type("application/json").send(JSON.stringify(JSON.parse(text)));
    });
  }

  const stats = (conversation?: string) => ({
    roles: library.names().length,
    current: currentRole(library, conversation).name ?? null,
    cacheEntries: library.cacheEntries,
  });
  app.all("/api/stats", async (request) => {
    const { conversation } = argumentsOf(request);
    return stats(conversation ? String(conversation) : undefined);
  });
  app.all(HEALTH_PATH, async (request) => ({
    ok: true,
    service: "rolecard-mcp",
    version: INFO.version,
    pid: process.pid,
    port: request.socket.localPort,
    uptimeMs: Math.round(process.uptime() * 1000),
    ...((await hasToken(library, request)) && { stats: stats() }),
  }));
}
