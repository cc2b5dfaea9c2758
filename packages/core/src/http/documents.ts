import { createHash } from "node:crypto";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { aiCatalog, CATALOG_TYPE, type Catalog, serverEntry } from "../discovery/catalog.js";
import { SERVER_CARD_TYPE, type ServerCardOptions, serverCard } from "../discovery/server-card.js";
import type { ServerInfo } from "../tools/definition.js";
import type { Awaitable } from "../tools/tool.js";

export interface HttpDocument {
  path: string;
  type: string;
  /** Lets any web page read it. Never for a project's private files. */
  anyOrigin?: boolean;
  /** Keeps it out of shared caches. */
  private?: boolean;
  /** Undefined gives 404. */
  body(request: FastifyRequest): Awaitable<string | Buffer | undefined>;
}

const openCors = {
  "access-control-allow-origin": "*",
  "access-control-allow-methods": "GET",
  "access-control-allow-headers": "Content-Type, If-None-Match",
  "access-control-expose-headers": "ETag",
};

/** Serves a document with a strong ETag, and 304 for a caller that has it already. */
export function documentRoute(app: FastifyInstance, document: HttpDocument): void {
  const { path, type, anyOrigin = false } = document;
  const config = { anyOrigin };
  if (anyOrigin)
    app.options(path, { config }, (_request, reply) => reply.code(204).headers(openCors).send());
  app.get(path, { config }, async (request, reply): Promise<FastifyReply> => {
    if (anyOrigin) reply.headers(openCors);
    const body = await document.body(request);
    if (body === undefined) {
      reply.callNotFound();
      return reply;
    }
    const etag = `"${createHash("sha256").update(body).digest("base64url")}"`;
    reply.headers({
      etag,
      "cache-control": document.private ? "private, no-cache" : "public, max-age=3600",
      "x-content-type-options": "nosniff",
    });
    const held = (request.headers["if-none-match"] ?? "")
      .split(",")
      .map((tag) => tag.trim().replace(/^W\//, ""));
    if (held.includes(etag) || held.includes("*")) return reply.code(304).send();
    // Bytes, because Fastify adds a charset to the type of a string.
    return reply.type(type).send(Buffer.from(body));
  });
}

export interface DiscoveryOptions extends Omit<ServerCardOptions, "url"> {
  /** The origin to publish, when it is configured and not taken from each request. */
  origin?: string;
  /** Changes to the default catalog. Its entries follow the one for the server itself. */
  catalog?(origin: string): Awaitable<Partial<Catalog>>;
}

const SERVER_CARD_PATH = "/mcp/server-card";
const CATALOG_PATH = "/.well-known/ai-catalog.json";

/** Publishes the Server Card and an AI Catalog for the server at `/mcp`. */
export function discoveryRoutes(
  app: FastifyInstance,
  info: ServerInfo,
  options: DiscoveryOptions = {},
): void {
  const publish = (
    path: string,
    type: string,
    make: (origin: string) => Awaitable<unknown>,
  ): void =>
    documentRoute(app, {
      path,
      type,
      anyOrigin: true,
      body: async (request) =>
        `${JSON.stringify(await make(options.origin ?? request.publicOrigin), null, 2)}\n`,
    });

  for (const path of [SERVER_CARD_PATH, `/.well-known${SERVER_CARD_PATH}`]) {
    publish(path, SERVER_CARD_TYPE, (origin) =>
      serverCard(info, { ...options, url: `${origin}/mcp` }),
    );
  }
  publish(CATALOG_PATH, CATALOG_TYPE, async (origin) => {
    const given = (await options.catalog?.(origin)) ?? {};
    const { hostname } = new URL(origin);
    const host = given.host ?? { displayName: info.title };
    return aiCatalog({
      host,
      // An IPv6 address holds colons, which separate an identifier's parts.
      domain: given.domain ?? hostname.replace(/^\[|\]$/g, "").replaceAll(":", "-"),
      name: given.name ?? info.name.slice(info.name.indexOf("/") + 1),
      entries: [{ ...serverEntry(host), url: origin + SERVER_CARD_PATH }, ...(given.entries ?? [])],
    });
  });
}
