import { cardOptionsShape } from "@mcp-cards/card-renderer/tooling";
import { describeIssues, isLoopback, UserError } from "@mcp-cards/core";
import {
  bearerToken,
  createHttpApp,
  discoveryRoutes,
  documentRoute,
  type FastifyInstance,
  isSameSecret,
  listen,
  mcpRoute,
} from "@mcp-cards/core/http";
import * as z from "zod";
import { cardOf, renderHtml } from "./card/card.js";
import { projectCatalog } from "./discovery/catalog.js";
import { serverCardMeta, serverInfo } from "./discovery/server-info.js";
import { readInstructionText } from "./instructions/document.js";
import { type OpenProject, ProjectFinder } from "./open-project.js";
import { findFile } from "./project/files.js";
import { noting } from "./project/problems.js";
import { definitionFor } from "./server.js";
import { type Access, type Environment, localAccess, TOKEN_VARIABLE } from "./settings.js";
import {
  FAFA_TYPE,
  FAFM_TYPE,
  INSTRUCTIONS_FILE,
  MARKDOWN_TYPE,
  MEMORY_FILE,
  PUBLIC_IDENTITY_FILE,
} from "./sources.js";

const listIn = (value = ""): string[] =>
  value
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
const hostIn = (env: Environment): string =>
  env.HOST?.trim().replace(/^\[(.*)\]$/, "$1") || "127.0.0.1";

/** The app, not yet listening. `project` is what it serves, unless there is none. */
export async function httpApp(
  env: Environment,
): Promise<{ app: FastifyInstance; access: Access; project: OpenProject | undefined }> {
  const host = hostIn(env);
  const trustedProxies = listIn(env.MCP_CONTEXT_CARD_TRUST_PROXY);
  // Behind a proxy, a loopback address is reachable from elsewhere too.
  const exposed = !isLoopback(host) || trustedProxies.length > 0;
  const access = { ...localAccess(env), exposed, mayWrite: !exposed };
  const projects = new ProjectFinder({}, env);
  const project = await projects.find(access);
  const app = createHttpApp({
    host,
    trustedProxies,
    allowedHosts: listIn(env.MCP_CONTEXT_CARD_ALLOWED_HOSTS),
    allowedOrigins: listIn(env.MCP_CONTEXT_CARD_ALLOWED_ORIGINS),
    remedies: {
      host: "Add its name to the server's MCP_CONTEXT_CARD_ALLOWED_HOSTS.",
      origin: "Add it to the server's MCP_CONTEXT_CARD_ALLOWED_ORIGINS.",
    },
  });

  const token = env[TOKEN_VARIABLE]?.trim();
  const forAnyone = definitionFor(projects, access);
  const forTokenHolder = definitionFor(projects, { ...access, mayWrite: true });
  mcpRoute(app, (request) =>
    token && isSameSecret(bearerToken(request) ?? "", token) ? forTokenHolder : forAnyone,
  );
  discoveryRoutes(app, serverInfo, {
    meta: serverCardMeta,
    catalog: (origin) => (project ? projectCatalog(project, (route) => `${origin}/${route}`) : {}),
  });
  if (project) {
    fileRoutes(app, project);
    cardRoute(app, project);
  }
  app.get("/", () => ({
    name: serverInfo.name,
    version: serverInfo.version,
    mcp: "/mcp",
    serverCard: "/mcp/server-card",
    card: "/card",
    wellKnown: [
      "/.well-known/mcp/server-card",
      "/.well-known/ai-catalog.json",
      `/${PUBLIC_IDENTITY_FILE}`,
    ],
  }));
  return { app, access, project };
}

function fileRoutes(app: FastifyInstance, project: OpenProject): void {
  documentRoute(app, {
    path: `/${PUBLIC_IDENTITY_FILE}`,
    type: FAFA_TYPE,
    anyOrigin: true,
    body: async () => (await project.identity()).document?.text,
  });
  documentRoute(app, {
    path: `/${INSTRUCTIONS_FILE}`,
    type: `${MARKDOWN_TYPE}; charset=utf-8`,
    // As in the catalog, a file that may not be read is not published.
    body: () =>
      noting([], () => {
        const file = findFile(project.root, INSTRUCTIONS_FILE);
        return file && readInstructionText(file)?.text;
      }),
  });
  if (!project.access.publishesMemory) return;
  documentRoute(app, {
    path: `/${MEMORY_FILE}`,
    type: FAFM_TYPE,
    private: true,
    body: async () => {
      const content = (await (await project.memory("project")).store.describe?.())?.content;
      return content && Buffer.from(content);
    },
  });
}

const cardQuery = z.object({ ...cardOptionsShape, expand: z.enum(["all"]).optional() });

function cardRoute(app: FastifyInstance, project: OpenProject): void {
  app.get("/card", async (request, reply) => {
    const given = Object.entries(request.query as object).filter(([, value]) => value !== "");
    const query = cardQuery.safeParse(Object.fromEntries(given));
    if (!query.success) {
      const message = `Invalid option: ${describeIssues(query.error)}.`;
      return reply.code(400).send({
        error: new UserError({
          code: "invalid_option",
          message,
          next: "Correct it. In a URL, # is written %23.",
        }),
      });
    }
    const { expand, ...options } = query.data;
    const page = renderHtml((await cardOf(project)).card, {
      ...options,
      expanded: options.expanded ?? expand === "all",
    });
    return reply
      .type("text/html; charset=utf-8")
      .header("cache-control", "private, no-cache")
      .send(page);
  });
}

export async function serveOverHttp(env: Environment, port: number): Promise<void> {
  const { app, access, project } = await httpApp(env);
  const origin = await listen(app, { host: hostIn(env), port });
  const exposure = access.exposed
    ? ` Exposed: memory is ${access.publishesMemory ? "published" : "private"}, and writes need ${TOKEN_VARIABLE}.`
    : "";
  console.error(
    `context-card ${serverInfo.version} serves ${project?.root ?? "no project"} at ${origin}/mcp, and its card at ${origin}/card.${exposure}`,
  );
}
