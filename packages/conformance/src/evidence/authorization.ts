// Follows a 401 as a client does: to the resource's metadata, then to its authorization servers'.
import { isObject } from "@mcp-cards/core";
import { JsonNode } from "../json/node.js";
import { parseJson } from "../json/parse.js";
import { LIMITS } from "../limits.js";
import { Refusal } from "../network/guard.js";
import { type HttpReply, isSuccess, textOf } from "../network/request.js";
import type { Web } from "../network/web.js";
import { type Authorization, type Exchange, LEGACY_VERSION, type Metadata } from "./evidence.js";
import { whatCame } from "./site.js";
import type { Visit } from "./visit.js";

const MADE_UP_TOKEN = "made-up-by-mcp-cards-conformance";
const PARAMETER = /([\w-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*))/g;

function parametersOf({ headers }: HttpReply): Map<string, string> {
  const matches = [...(headers["www-authenticate"] ?? "").matchAll(PARAMETER)];
  return new Map(
    matches.map(([, name = "", quoted, bare = ""]) => [
      name.toLowerCase(),
      quoted?.replace(/\\(.)/g, "$1") ?? bare,
    ]),
  );
}

const pathOf = (url: URL): string => url.pathname.replace(/\/$/, "");

const resourcePlaces = (endpoint: URL): string[] =>
  [pathOf(endpoint), ""].map(
    (path) => `${endpoint.origin}/.well-known/oauth-protected-resource${path}`,
  );

const issuerPlaces = (issuer: URL): string[] => [
  `${issuer.origin}/.well-known/oauth-authorization-server${pathOf(issuer)}`,
  `${issuer.origin}/.well-known/openid-configuration${pathOf(issuer)}`,
  `${issuer.origin}${pathOf(issuer)}/.well-known/openid-configuration`,
];

export const webUrl = (text = ""): URL | undefined =>
  /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;

/** The first of `places` that holds a JSON object with the member `mark`, or else any object. */
async function firstOf(web: Web, places: string[], mark: string): Promise<Metadata> {
  const metadata: Metadata = { tried: [] };
  for (const href of new Set(places)) {
    const url = new URL(href);
    const refusal = await web.admit(url).catch((error: unknown) => error);
    if (refusal instanceof Refusal)
      return { tried: [], unfollowed: `${url.origin} was not asked, as ${refusal.message}.` };
    const headers = { Accept: "application/json" };
    const reply = await web.send(url, { headers, anonymous: true });
    const { value } = isSuccess(reply) && !reply.failure ? parseJson(textOf(reply)) : {};
    if (isObject(value)) {
      const found = { where: url.origin + url.pathname, root: new JsonNode(value) };
      if (mark in value) return { tried: [], found };
      metadata.found ??= found;
    }
    metadata.tried.push(`${url.pathname} (${whatCame(reply)})`);
    if (reply.failure || (reply.status ?? 0) >= 500) metadata.failed = true;
  }
  return metadata;
}

/** The first answer to a request without credentials, if it asks for them. */
async function challengeOf(visit: Visit, web: Web): Promise<Exchange | undefined> {
  let candidates = visit.server.exchanges;
  if (Object.keys(web.credentials).length > 0) {
    const stranger = visit.open("legacy");
    const twist = { how: "without credentials", anonymous: true };
    candidates = [await stranger.initialize("anonymous", LEGACY_VERSION, twist)];
    await stranger.close();
  }
  return candidates.find(({ http }) => http?.status === 401);
}

/** Undefined for a server that asks for no credentials. */
export async function gatherAuthorization(
  visit: Visit,
  web: Web,
): Promise<Authorization | undefined> {
  const challenged = await challengeOf(visit, web);
  const reply = challenged?.http;
  if (!reply) return undefined;
  const endpoint = new URL(reply.url);
  const parameters = parametersOf(reply);
  const named = parameters.get("resource_metadata");
  const places = named === undefined ? resourcePlaces(endpoint) : [webUrl(named)?.href ?? []];
  const resource = await firstOf(web, places.flat(), "resource");
  // Many sites answer every path with some JSON.
  if (named === undefined && !resource.found?.root.get("resource").present) delete resource.found;

  const issuers: Authorization["issuers"] = [];
  const listed = resource.found?.root.get("authorization_servers").items() ?? [];
  for (const { text: issuer = "" } of listed.slice(0, LIMITS.issuers)) {
    const url = webUrl(issuer);
    if (url) issuers.push({ issuer, ...(await firstOf(web, issuerPlaces(url), "issuer")) });
  }
  const usesOAuth = named !== undefined || resource.found !== undefined;
  // A server may greet anyone, and then the greeting says nothing about its tokens.
  if (usesOAuth && challenged.method === "initialize") {
    const stranger = visit.open("legacy");
    await stranger.initialize("bad-token", LEGACY_VERSION, {
      how: "with a made-up token",
      anonymous: true,
      headers: { Authorization: `Bearer ${MADE_UP_TOKEN}` },
    });
    await stranger.close();
  }
  const header = reply.headers["www-authenticate"];
  return { endpoint, header, parameters, usesOAuth, resource, issuers };
}
