import { cardOptionsShape } from "@mcp-cards/card-renderer/tooling";
import { describeIssues, type Environment, UserError } from "@mcp-cards/core";
import {
  bearerToken,
  createHttpApp,
  discoveryRoutes,
  documentRoute,
  type FastifyInstance,
  type FastifyRequest,
  isSameSecret,
  listen,
  mcpRoute,
} from "@mcp-cards/core/http";
import { hostEntry, isLoopback, mintToken } from "@mcp-cards/core/internal";
import * as z from "zod";
import { cardOf, renderHtml } from "./card/card.js";
import { projectCatalog } from "./discovery/catalog.js";
import { serverCardMeta, serverInfo } from "./discovery/server-info.js";
import { readInstructionText } from "./instructions/document.js";
import { isHiddenFrom } from "./instructions/private-files.js";
import { type OpenProject, ProjectFinder } from "./open-project.js";
import { type Access, localAccess } from "./options.js";
import { findFile } from "./project/files.js";
import { collectProblem } from "./project/problems.js";
import { definitionFor } from "./server.js";
import { settings } from "./settings.js";
import { INSTRUCTIONS_FILE, SOURCES } from "./sources.js";

const hostIn = (env: Environment): string => settings.host.read(env).replace(/^\[(.*)\]$/, "$1");

interface Site {
  /** Not yet listening. */
  app: FastifyInstance;
  /** The project's folder, unless there is none. */
  root: string | undefined;
  token: string;
  /** Opens `/card` and nothing else, since a link ends up in histories and logs. */
  cardKey: string;
}

type FindProject = (request: FastifyRequest) => Promise<OpenProject>;

const TOKEN_HEADER = {
  name: "Authorization",
  description: "Bearer, a space, and the server's token. Needed for private memory and for writes",
  isRequired: false,
  isSecret: true,
};

export async function httpApp(env: Environment): Promise<Site> {
  const host = hostIn(env);
  const trustedProxies = settings.trustProxy.read(env);
  // Proxies, tunnels and other users all reach loopback, so only the token makes a caller trusted.
  const anonymous: Access = { ...localAccess(env), exposed: true, mayWrite: false };
  // A server that is meant for other machines may have its token shared by a team.
  const isShared = !isLoopback(host) || trustedProxies.length > 0;
  const authenticated: Access = { exposed: isShared, publishesMemory: true, mayWrite: true };
  const [token, cardKey] = [settings.token.read(env) ?? mintToken(), mintToken()];
  const hasToken = (request: FastifyRequest): boolean =>
    isSameSecret(bearerToken(request) ?? "", token);
  const hasKey = ({ query }: FastifyRequest): boolean =>
    isSameSecret(String((query as { key?: unknown }).key), cardKey);

  const projects = new ProjectFinder({}, env);
  const root = (await projects.find(anonymous))?.root;
  const openAnonymously = (): Promise<OpenProject> => projects.require(anonymous);
  const app = createHttpApp({
    host,
    trustedProxies,
    allowedHosts: settings.allowedHosts.read(env),
    allowedOrigins: settings.allowedOrigins.read(env),
    remedies: {
      host: "Add its name to the server's MCP_CONTEXT_CARD_ALLOWED_HOSTS.",
      origin: "Add it to the server's MCP_CONTEXT_CARD_ALLOWED_ORIGINS.",
    },
  });

  const [anonymousServer, authenticatedServer] = [
    definitionFor(projects, anonymous),
    definitionFor(projects, authenticated),
  ];
  mcpRoute(app, (request) => (hasToken(request) ? authenticatedServer : anonymousServer));
  discoveryRoutes(app, serverInfo, {
    meta: serverCardMeta,
    headers: [TOKEN_HEADER],
    catalog: async (origin) =>
      root ? projectCatalog(await openAnonymously(), (route) => `${origin}/${route}`) : {},
  });
  if (root) {
    fileRoutes(app, openAnonymously);
    if (anonymous.publishesMemory) memoryRoute(app, openAnonymously);
    cardRoute(app, (request) =>
      projects.require(hasToken(request) || hasKey(request) ? authenticated : anonymous),
    );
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
      `/${SOURCES.identity.source}`,
    ],
  }));
  return { app, root, token, cardKey };
}

function fileRoutes(app: FastifyInstance, find: FindProject): void {
  documentRoute(app, {
    path: `/${SOURCES.identity.source}`,
    type: SOURCES.identity.mediaType,
    anyOrigin: true,
    body: async (request) => (await (await find(request)).identity()).document?.text,
  });
  documentRoute(app, {
    path: `/${INSTRUCTIONS_FILE}`,
    type: `${SOURCES.context.mediaType}; charset=utf-8`,
    // As in the catalog, a file that may not be read is not published.
    body: (request) =>
      collectProblem([], async () => {
        const project = await find(request);
        const file = findFile(project.root, INSTRUCTIONS_FILE);
        return file && !isHiddenFrom(project, file) ? readInstructionText(file)?.text : undefined;
      }),
  });
}

function memoryRoute(app: FastifyInstance, find: FindProject): void {
  documentRoute(app, {
    path: `/${SOURCES.memory.source}`,
    type: SOURCES.memory.mediaType,
    private: true,
    body: async (request) => {
      const { store } = await (await find(request)).memory("project");
      const content = (await store.describe?.())?.content;
      return content && Buffer.from(content);
    },
  });
}

const cardQuery = z.object({ ...cardOptionsShape, expand: z.enum(["all"]).optional() });

function cardRoute(app: FastifyInstance, find: FindProject): void {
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
    const page = renderHtml((await cardOf(await find(request))).card, {
      ...options,
      expanded: options.expanded ?? expand === "all",
    });
    return reply
      .type("text/html; charset=utf-8")
      .header("cache-control", "private, no-cache")
      .header("referrer-policy", "no-referrer")
      .send(page);
  });
}

/** Returns how to stop. */
export async function serveOverHttp(env: Environment, port: number): Promise<() => Promise<void>> {
  const { app, root, token, cardKey } = await httpApp(env);
  const bound = await listen(app, { host: hostIn(env), port });
  const origin = bound.replace("//0.0.0.0:", "//127.0.0.1:").replace("//[::]:", "//[::1]:");
  const isMinted = token !== settings.token.read(env);
  // A configured token suggests a service, whose log must not contain the key.
  const link = `${origin}/card${isMinted || process.stderr.isTTY ? `?key=${cardKey}` : ""}`;
  const lines = [
    `context-card ${serverInfo.version} serves ${root ?? "no project"} at ${bound}/mcp`,
    `Its card is at ${link}`,
    isMinted
      ? `Private memory and writes need a token. This host entry works until the server stops; for one that lasts, set ${settings.token.variable}.\n${hostEntry("context-card", origin, token)}`
      : `Private memory and writes need ${settings.token.variable}, as a bearer token.`,
  ];
  console.error(lines.join("\n"));
  return async () => {
    const closed = app.close();
    app.server.closeAllConnections();
    await closed;
  };
}
