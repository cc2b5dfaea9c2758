import type { FastifyInstance } from "@mcp-cards/core/http";
import { log } from "../log.js";

/** Logs each request by its route's pattern, since a real URL may hold a search or a pasted token. */
export function logRequests(app: FastifyInstance): void {
  app.addHook("onResponse", (request, { statusCode: status, elapsedTime }, done) => {
    const level = status >= 500 ? "error" : status >= 400 ? "info" : "debug";
    if (log.isLevelEnabled(level)) {
      const { method, routeOptions, ip } = request;
      const route = routeOptions.url ?? "unknown";
      log[level]({ method, route, status, ms: Math.round(elapsedTime), ip }, "request");
    }
    done();
  });
}
