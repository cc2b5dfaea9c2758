import { UsageError } from "@mcp-cards/core";
import {
  bearerToken,
  createHttpApp,
  discoveryRoutes,
  isSameSecret,
  listen,
  mcpRoute,
  type RunningServer,
} from "@mcp-cards/core/http";
import type { ServerName } from "../servers.js";
import { compose } from "./compose.js";

const TOKEN_VARIABLE = "MCP_CARDS_TOKEN";
const SOUND_TOKEN = /^[!-~]{16,}$/;
const TOKEN_HEADER = {
  name: "Authorization",
  description: `Bearer, a space, and the server's ${TOKEN_VARIABLE}`,
  isRequired: true,
  isSecret: true,
};
/** Any program on this machine can reach the port, and these two are closed to it on their own. */
const NEED_A_TOKEN: ServerName[] = ["agent-card", "rolecard"];

/** Serves on loopback only. To expose a server, run its own command, which has the rules for that. */
export async function serveOnHttp(names: ServerName[], port: number): Promise<RunningServer> {
  const token = process.env[TOKEN_VARIABLE]?.trim();
  const guarded = names.find((name) => NEED_A_TOKEN.includes(name));
  if (token ? !SOUND_TOKEN.test(token) : guarded) {
    throw new UsageError({
      code: "token_needed",
      message: token
        ? `${TOKEN_VARIABLE} is too short, or is not plain ASCII.`
        : `${guarded} is never served over HTTP without authentication.`,
      next: `Set ${TOKEN_VARIABLE} to a secret of 16 or more characters, which clients send as a bearer token. Or serve on stdio.`,
    });
  }
  const definition = await compose(names);
  const app = createHttpApp();
  discoveryRoutes(app, definition, token ? { headers: [TOKEN_HEADER] } : {});
  app.register(async (guardedRoutes) => {
    guardedRoutes.addHook("onRequest", async (request, reply) => {
      if (!token || isSameSecret(bearerToken(request) ?? "", token)) return;
      const error = {
        code: "unauthorized",
        message: "The bearer token is missing or wrong.",
        next: `Send the server's ${TOKEN_VARIABLE} in the Authorization header.`,
      };
      return reply.code(401).header("www-authenticate", "Bearer").send({ error });
    });
    mcpRoute(guardedRoutes, definition);
  });
  return { origin: await listen(app, { port }), close: () => app.close() };
}
