import type { UserError } from "@mcp-cards/core";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "@mcp-cards/core/http";
import { errorCode } from "@mcp-cards/core/internal";
import { hideTokens } from "@mcp-cards/mailbox-protocol";
import OAuth from "@node-oauth/oauth2-server";
import { Refusal } from "../../errors.js";
import { oauthError, registerClient } from "../../oauth/clients.js";
import { OAUTH_LIMITS } from "../../oauth/limits.js";
import { packRequest } from "../../oauth/requests.js";
import { offersSignIn } from "../../oauth/resource.js";
import { exchange, type Posted, revoke } from "../../oauth/token-endpoint.js";
import type { Relay } from "../../relay.js";
import { allowPages } from "../cors.js";
import { fieldsIn, reportError } from "../requests.js";
import { sourceOf } from "../source.js";
import { consentPath } from "../web/paths.js";
import { ENDPOINTS, RESOURCE_METADATA, resourceMetadata, serverMetadata } from "./metadata.js";

type Handler = (request: FastifyRequest, reply: FastifyReply) => object | Promise<object>;

const postedIn = ({ headers, body }: FastifyRequest): Posted => ({
  headers,
  form: new URLSearchParams(body?.toString()),
});

const told = ({ message, next }: UserError): string => `${message} ${next}`;

function asOAuthError(
  thrown: unknown,
  request: FastifyRequest,
  reply: FastifyReply,
): OAuth.OAuthError {
  if (thrown instanceof OAuth.OAuthError) return thrown;
  if (thrown instanceof Refusal) return oauthError("invalid_grant", told(thrown));
  const isRegistration = request.routeOptions.url === ENDPOINTS.registration;
  const invalid = isRegistration ? "invalid_client_metadata" : "invalid_request";
  if (errorCode(thrown) === "FST_ERR_CTP_BODY_TOO_LARGE")
    return oauthError(invalid, `The body is over ${OAUTH_LIMITS.bodyBytes} bytes.`);
  const error = reportError(thrown, reply);
  const { statusCode } = error;
  // Never invalid_grant, on which a host throws its tokens away.
  const failed = statusCode === 500 ? "server_error" : "temporarily_unavailable";
  return oauthError(statusCode === 400 ? invalid : failed, told(error), statusCode);
}

function answerError(thrown: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const { name, message, code } = asOAuthError(thrown, request, reply);
  if (code === 401) reply.header("www-authenticate", 'Basic realm="Card Relay"');
  // RFC 6749 allows a description only these characters.
  const error_description = hideTokens(message).replace(/[^ !#-[\]-~]/g, "'");
  reply.code(code).send({ error: name, error_description });
}

/** What a host calls to sign in. The person's part is the consent page. */
export function oauthRoutes(app: FastifyInstance, relay: Relay): void {
  app.register(async (scope) => {
    scope.removeAllContentTypeParsers();
    const parsing = { parseAs: "buffer", bodyLimit: OAUTH_LIMITS.bodyBytes } as const;
    scope.addContentTypeParser("*", parsing, (_request, body, done) => done(null, body));
    scope.setErrorHandler(answerError);
    scope.addHook("onRequest", (_request, reply, done) => {
      reply.headers({ "cache-control": "no-store", "x-content-type-options": "nosniff" });
      done();
    });
    scope.get(ENDPOINTS.authorization, ({ url }, reply) =>
      reply.redirect(consentPath(packRequest(/\?(.*)/.exec(url)?.[1] ?? "")), 303),
    );
    if (!offersSignIn(relay)) return;

    function route(main: "GET" | "POST", url: string, handler: Handler): void {
      for (const method of [main, "OPTIONS"])
        scope.route({ method, url, config: { anyOrigin: true }, onRequest: allowPages, handler });
    }
    for (const path of ["/mcp", ""])
      route("GET", RESOURCE_METADATA + path, (request) => resourceMetadata(relay, request, path));
    route("GET", "/.well-known/oauth-authorization-server", () => serverMetadata(relay));
    route("POST", ENDPOINTS.token, (request) => exchange(relay, postedIn(request)));
    route("POST", ENDPOINTS.revocation, (request) =>
      revoke(relay, postedIn(request)).then(() => ({})),
    );
    route("POST", ENDPOINTS.registration, async (request, reply) => {
      const client = await registerClient(relay, fieldsIn(request.body), sourceOf(relay, request));
      return reply.code(201).send(client);
    });
  });
}
