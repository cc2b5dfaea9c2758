import { toUserError, type UserError } from "@mcp-cards/core";
import type { FastifyInstance } from "@mcp-cards/core/http";
import { hideTokens } from "@mcp-cards/mailbox-protocol";
import { pino, stdTimeFunctions } from "pino";

/** JSON lines on standard error. Give it no URL, header or body: they hold secrets and cards. */
export const log = pino(
  {
    base: undefined,
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
  },
  { write: (line) => void process.stderr.write(hideTokens(line)) },
);

/** What may be shown for `thrown`. An unexpected error's stack goes to the log. */
export const logFault = (thrown: unknown): UserError =>
  toUserError(thrown, (stack) => log.error({ stack }, "unexpected error"));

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
