import { isLoopback } from "@mcp-cards/core/internal";
import { webUrl } from "../evidence/authorization.js";
import type { Authorization, Evidence, Metadata } from "../evidence/evidence.js";
import { isString, type JsonNode } from "../json/node.js";
import { quote } from "../json/quote.js";
import { judgeEach, replyVerdict, sentIn } from "./toolkit/exchanges.js";
import {
  broken,
  describe,
  note,
  type Observation,
  pass,
  required,
  rulesOver,
  skip,
  unknown,
  verdict,
  warn,
} from "./toolkit/rule.js";
import { modernMcp } from "./toolkit/sources.js";

const DISCOVERY = modernMcp("Authorization Server Discovery");
const SECURITY = modernMcp("Authorization, Security Considerations");

type Protected = Authorization & { where?: string };

const protectedServer = ({ authorization }: Evidence): (Protected | Observation)[] => [
  authorization ?? skip("No server asked for credentials."),
];

const oauthServer = (evidence: Evidence): (Protected | Observation)[] =>
  evidence.authorization?.usesOAuth === false
    ? [skip("The server does not use OAuth.")]
    : protectedServer(evidence);

const documentOf = ({ found, unfollowed }: Metadata): { root: JsonNode } | Observation =>
  found ?? skip(unfollowed ?? "The metadata was not found.");

const resourceMetadata = (
  evidence: Evidence,
): ({ root: JsonNode; where?: string } | Observation)[] =>
  oauthServer(evidence).map((one) => ("outcome" in one ? one : documentOf(one.resource)));

function issuerMetadata(
  evidence: Evidence,
): ({ root: JsonNode; issuer: string; where?: string } | Observation)[] {
  const [server] = oauthServer(evidence);
  if (!server || "outcome" in server) return server ? [server] : [];
  return server.issuers.map((one) => ({ issuer: one.issuer, ...documentOf(one) }));
}

function wasFound({ found, unfollowed, failed, tried }: Metadata, what: string): Observation {
  if (found) return pass(`${what} is at ${found.where}.`);
  if (unfollowed) return note(`${what} was not checked: ${unfollowed}`);
  return (failed ? unknown : broken)(`${what} is not at ${tried.join(", or ")}.`);
}

const lists = (list: JsonNode, value: string): boolean =>
  list.items().some(({ text }) => text === value);

/** RFC 8414 takes a server that names no grants to have the authorization code. */
const supportsAuthorizationCode = (root: JsonNode): boolean =>
  !root.get("grant_types_supported").present ||
  lists(root.get("grant_types_supported"), "authorization_code");

const withSlash = ({ pathname }: URL): string => pathname.replace(/\/?$/, "/");

export const authorizationRules = [
  ...rulesOver(protectedServer, [
    {
      id: "auth/challenge",
      level: "SHOULD",
      inferred: true,
      clause: "RFC 9110: 15.5.2; RFC 6750: 3",
      requires: "A 401 says in `WWW-Authenticate` how to sign in, which for OAuth is `Bearer`.",
      fix: 'Send `WWW-Authenticate: Bearer`, and with OAuth add `resource_metadata="URL"`.',
      test: ({ header, usesOAuth }) =>
        verdict(
          usesOAuth ? /(?:^|,)\s*bearer(?:[\s,]|$)/i.test(header ?? "") : header,
          `The 401's WWW-Authenticate is ${quote(header)}.`,
        ),
    },
    {
      id: "auth/resource-metadata",
      level: "MUST",
      clause: DISCOVERY,
      requires:
        "A server that uses OAuth publishes its resource metadata. One with tokens of its own gets a note.",
      fix: "Serve JSON at `/.well-known/oauth-protected-resource` plus the endpoint's path, without asking for a token, and give that whole URL as `resource_metadata`.",
      test({ usesOAuth, parameters, resource }) {
        if (!usesOAuth)
          return note(
            "No resource metadata was found, so a host cannot sign in by itself, and has to be given a token.",
          );
        const named = parameters.get("resource_metadata");
        return named === undefined || webUrl(named)
          ? wasFound(resource, "The resource metadata")
          : broken(`resource_metadata is ${quote(named)}, which is not an absolute URL.`);
      },
    },
  ]),
  ...rulesOver(resourceMetadata, [
    {
      id: "auth/resource",
      level: "MUST",
      clause: "RFC 9728: 3.3",
      requires: "`resource` is the server's own URL, or one above it on the same origin.",
      fix: "Set `resource` to the URL that clients connect to, with no fragment. They refuse any other.",
      test({ root }, { authorization, place }) {
        const [resource, endpoint] = [root.get("resource"), authorization?.endpoint];
        const url = webUrl(resource.text);
        if (!url || !endpoint || url.hash) return broken(`${describe(resource)}.`);
        const message = `${describe(resource)}, and the server is at ${endpoint.origin}${endpoint.pathname}.`;
        // Clients may know a server on a private address by its proxy's name.
        if (url.origin !== endpoint.origin) return (place === "public" ? broken : warn)(message);
        return verdict(withSlash(endpoint).startsWith(withSlash(url)), message);
      },
    },
    {
      id: "auth/servers",
      level: "MUST",
      clause: DISCOVERY,
      requires: "The resource metadata names at least one authorization server, by its URL.",
      fix: 'Add `"authorization_servers": ["https://auth.example.com"]`.',
      test({ root }) {
        const servers = root.get("authorization_servers");
        return servers.items().length === 0
          ? broken(`${describe(servers)}.`)
          : servers.items().map((server) => required(server, () => webUrl(server.text)));
      },
    },
  ]),
  ...rulesOver(oauthServer, [
    {
      id: "auth/scope",
      level: "SHOULD",
      advisory: true,
      clause: modernMcp("Authorization, Scope Selection Strategy"),
      requires: "The challenge says which scopes are needed.",
      fix: 'Add `scope="…"` to `WWW-Authenticate`. Otherwise clients ask for every scope that is listed.',
      test: ({ parameters }) =>
        verdict(
          parameters.has("scope"),
          `The challenge's scope is ${quote(parameters.get("scope"))}.`,
        ),
    },
    {
      id: "auth/offline-access",
      level: "SHOULD",
      clause: modernMcp("Authorization, Refresh Tokens"),
      requires: "The server does not ask for `offline_access`, which is the client's choice.",
      fix: "Take it out of the challenge's `scope` and the resource metadata's `scopes_supported`.",
      test({ parameters, resource: { found } }) {
        const asks =
          parameters.get("scope")?.split(" ").includes("offline_access") ||
          (found && lists(found.root.get("scopes_supported"), "offline_access"));
        return verdict(!asks, `offline_access is ${asks ? "" : "not "}among the server's scopes.`);
      },
    },
    {
      id: "auth/bad-token",
      level: "MUST",
      clause: modernMcp("Authorization, Token Handling"),
      requires: "A token that is not valid gets 401.",
      fix: "Verify the token and its audience on every request, and answer 401 so that the client signs in again.",
      test: (_, { server }) =>
        server &&
        judgeEach(sentIn(server, "bad-token"), (one) =>
          replyVerdict(one, one.http?.status === 401),
        ),
    },
    {
      id: "auth/server-metadata",
      level: "MUST",
      clause: `${DISCOVERY}; RFC 8414: 2`,
      requires: "Each authorization server publishes metadata that gives its endpoints.",
      fix: "Serve `/.well-known/oauth-authorization-server` or OpenID Connect's discovery document, with `token_endpoint`, `authorization_endpoint` and `response_types_supported`.",
      test: ({ issuers }) =>
        issuers.map((server) => {
          const root = server.found?.root;
          return [
            wasFound(server, `The metadata of ${quote(server.issuer)}`),
            root && [
              required(root.get("token_endpoint"), isString),
              supportsAuthorizationCode(root) &&
                required(root.get("authorization_endpoint"), isString),
              required(root.get("response_types_supported"), Array.isArray),
            ],
          ];
        }),
    },
  ]),
  ...rulesOver(issuerMetadata, [
    {
      id: "auth/issuer",
      level: "MUST",
      clause: `${DISCOVERY}; RFC 8414: 3.3`,
      requires: "`issuer` is exactly what the resource metadata calls that authorization server.",
      fix: "Spell both alike, a final slash included. Clients have to refuse metadata that differs.",
      test: ({ root, issuer }) =>
        verdict(
          root.get("issuer").value === issuer,
          `${describe(root.get("issuer"))}, and authorization_servers has ${quote(issuer)}.`,
        ),
    },
    {
      id: "auth/pkce",
      level: "MUST",
      inferred: true,
      clause: SECURITY,
      requires: "The authorization server says that it supports PKCE with `S256`.",
      fix: 'Add `"code_challenge_methods_supported": ["S256"]`. Clients have to stop without it.',
      test({ root }) {
        const methods = root.get("code_challenge_methods_supported");
        const message = `${methods.path} is ${quote(methods.value)}.`;
        return supportsAuthorizationCode(root) && verdict(lists(methods, "S256"), message);
      },
    },
    {
      id: "auth/https",
      level: "MUST",
      clause: SECURITY,
      requires: "The authorization server's endpoints use HTTPS, unless all is on loopback.",
      fix: "Give each endpoint as an `https://` URL.",
      test: ({ root }, { place }) =>
        root
          .members()
          .filter(({ key, text }) => key.endsWith("_endpoint") && text)
          .map((endpoint) => {
            const url = webUrl(endpoint.text);
            const isLocal = url && place === "loopback" && isLoopback(url.hostname);
            return required(endpoint, () => isLocal || url?.protocol === "https:");
          }),
    },
    {
      id: "auth/registration",
      level: "SHOULD",
      clause: modernMcp("Authorization, Overview"),
      requires:
        "A client that the server has never met can sign in, by a Client ID Metadata Document. Dynamic registration alone gets a note.",
      fix: "Accept URLs as client ids, and set `client_id_metadata_document_supported` to true.",
      test({ root }) {
        if (!supportsAuthorizationCode(root)) return undefined;
        if (root.get("client_id_metadata_document_supported").value === true)
          return pass("Client ID Metadata Documents are supported.");
        return root.get("registration_endpoint").text
          ? note("Only dynamic registration is offered, and not Client ID Metadata Documents.")
          : broken("Neither metadata documents nor dynamic registration is offered.");
      },
    },
  ]),
];
