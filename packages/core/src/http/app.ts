import type { AddressInfo } from "node:net";
import Fastify, {
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
  type FastifyServerOptions,
} from "fastify";
import { errorCode, toUserError, UsageError, UserError } from "../errors.js";
import { isLoopback, parseHost } from "./addresses.js";
import { proxyMatcher } from "./proxies.js";

declare module "fastify" {
  interface FastifyContextConfig {
    /** Any web page may read this route, so the Origin guard lets it through. */
    anyOrigin?: boolean;
  }
  interface FastifyRequest {
    /** The origin that the caller used, such as `https://example.com`, for absolute URLs. */
    readonly publicOrigin: string;
  }
}

export interface HttpOptions {
  /** The address to bind. Defaults to 127.0.0.1. */
  host?: string;
  /** Host names to accept besides loopback. Without any, a server that is exposed accepts all. */
  allowedHosts?: readonly string[];
  /** Web origins to accept besides loopback and the server's own. */
  allowedOrigins?: readonly string[];
  /** What to tell a caller whose Host or Origin is refused: a sentence that names your setting. */
  remedies?: { host: string; origin: string };
  /** Addresses, CIDR ranges or "loopback": the only callers whose X-Forwarded headers count. */
  trustedProxies?: readonly string[];
  fastify?: FastifyServerOptions;
}

const DEFAULT_HOST = "127.0.0.1";
// True of every server, including one that has no setting for either.
const DEFAULT_REMEDIES = {
  host: "On the server's own machine, call it as localhost.",
  origin: "Call from a program, or from a page on localhost.",
};

// Fastify's own answer repeats the URL, which may hold a token.
function answerBadUrl(_error: Error, _request: FastifyRequest, reply: FastifyReply): void {
  const error = {
    code: "bad_request",
    message: "The URL is malformed.",
    next: "Correct its % escapes.",
  };
  reply.code(400).send({ error });
}

/** A Fastify app with the Host and Origin guards on every route, and our error shape. */
export function createHttpApp(options: HttpOptions = {}): FastifyInstance {
  const { host = DEFAULT_HOST, trustedProxies = [], remedies = DEFAULT_REMEDIES } = options;
  const hosts = (options.allowedHosts ?? []).map((name) => name.toLowerCase());
  const origins = (options.allowedOrigins ?? []).map((one) =>
    one.toLowerCase().replace(/\/+$/, ""),
  );
  const isProxy = proxyMatcher(trustedProxies);
  const app = Fastify({
    trustProxy: trustedProxies.length > 0 && isProxy,
    frameworkErrors: answerBadUrl,
    ...options.fastify,
  });

  app.decorateRequest("publicOrigin", {
    getter(this: FastifyRequest): string {
      const forwarded = (name: string): string | undefined =>
        isProxy(this.socket.remoteAddress)
          ? this.headers[name]?.toString().split(",")[0]?.trim()
          : undefined;
      const secure = forwarded("x-forwarded-proto") === "https" || "encrypted" in this.socket;
      const scheme = secure ? "https" : "http";
      const url =
        parseHost(forwarded("x-forwarded-host"), scheme) ?? parseHost(this.headers.host, scheme);
      return url?.origin ?? `${scheme}://localhost`;
    },
  });

  // The Host guard stops DNS rebinding; the Origin guard stops other sites' pages.
  const refusalOf = (request: FastifyRequest): string | undefined => {
    const own = parseHost(request.headers.host);
    const knownHost = own && (isLoopback(own.hostname) || hosts.includes(own.hostname));
    if (!knownHost && (isLoopback(host) || hosts.length > 0)) {
      return `This Host is not allowed. ${remedies.host}`;
    }
    const origin = request.headers.origin?.toLowerCase();
    if (origin === undefined || request.routeOptions.config.anyOrigin || origins.includes(origin))
      return undefined;
    const page = URL.canParse(origin) ? new URL(origin) : undefined;
    if (
      page &&
      (isLoopback(page.hostname) || page.host === own?.host || origin === request.publicOrigin)
    )
      return undefined;
    return `This Origin is not allowed. ${remedies.origin}`;
  };
  app.addHook("onRequest", (request, reply, done) => {
    const message = refusalOf(request);
    if (!message) return done();
    reply.code(403).send({ jsonrpc: "2.0", error: { code: -32000, message }, id: null });
  });

  // Plugins may replace these two for their own routes.
  app.setNotFoundHandler((_request, reply) => {
    const error = {
      code: "not_found",
      message: "Nothing is served here.",
      next: "Check the path and the method.",
    };
    reply.code(404).send({ error });
  });
  app.setErrorHandler((thrown, _request, reply) => {
    const { statusCode = 500, message } = thrown as { statusCode?: number; message: string };
    const error =
      statusCode < 500 && !(thrown instanceof UserError)
        ? new UserError({
            code: "bad_request",
            message,
            next: "Correct the request and send it again.",
          })
        : toUserError(thrown);
    reply.code(statusCode).type("application/json").send({ error: error.toJSON() });
  });
  return app;
}

/** Starts listening, and returns the origin to reach the server at. Port 0 takes a free port. */
export async function listen(
  app: FastifyInstance,
  { host = DEFAULT_HOST, port }: { host?: string; port: number },
): Promise<string> {
  try {
    await app.listen({ host, port });
  } catch (error) {
    const code = errorCode(error);
    if ((error as NodeJS.ErrnoException).syscall === undefined) throw error;
    const taken = code === "EADDRINUSE";
    throw new UsageError({
      code: taken ? "port_in_use" : "cannot_listen",
      message: `Could not listen on ${host} port ${port}: ${taken ? "it is in use" : code}.`,
      next: taken
        ? "Stop the program that holds it, or choose another port."
        : "Check the address and the port.",
      cause: error,
    });
  }
  const bound = (app.server.address() as AddressInfo).port;
  return `http://${host.includes(":") ? `[${host}]` : host}:${bound}`;
}
