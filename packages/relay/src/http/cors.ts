import type { FastifyReply, FastifyRequest } from "@mcp-cards/core/http";

/**
 * An `onRequest` hook that lets a web page call a route, if the Origin guard let it through. It is
 * only for routes at which no cookie counts.
 */
export function allowPages(request: FastifyRequest, reply: FastifyReply, done: () => void): void {
  // On the raw reply, which the MCP handler takes over.
  reply.raw.setHeader("access-control-allow-origin", "*");
  reply.raw.setHeader("access-control-expose-headers", "WWW-Authenticate, Retry-After");
  if (request.method !== "OPTIONS") {
    done();
    return;
  }
  reply.code(204).headers({
    "access-control-allow-methods": "GET, POST, DELETE",
    // A wildcard does not cover Authorization.
    "access-control-allow-headers": "Authorization, *",
    "access-control-max-age": 7200,
  });
  reply.send();
}
