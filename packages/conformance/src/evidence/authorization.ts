// Follows a 401 as a client does: to the resource's metadata, then to its authorization servers'.
import { isObject } from "@mcp-cards/core";
import { JsonNode } from "../json/node.js";
import { parseJson } from "../json/parse.js";
import { LIMITS } from "../limits.js";
import type { HttpClient } from "../network/client.js";
import { BlockedRequest } from "../network/guard.js";
import { type HttpReply, isSuccess, textOf } from "../network/request.js";
import { type Authorization, type Exchange, LEGACY_VERSION, type Metadata } from "./evidence.js";
import type { Prober } from "./prober.js";
import { describeMiss } from "./site.js";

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

const resourceMetadataUrls = (endpoint: URL): string[] =>
  [pathOf(endpoint), ""].map(
    (path) => `${endpoint.origin}/.well-known/oauth-protected-resource${path}`,
  );

const issuerMetadataUrls = (issuer: URL): string[] => [
  `${issuer.origin}/.well-known/oauth-authorization-server${pathOf(issuer)}`,
  `${issuer.origin}/.well-known/openid-configuration${pathOf(issuer)}`,
  `${issuer.origin}${pathOf(issuer)}/.well-known/openid-configuration`,
];

export const webUrl = (text = ""): URL | undefined =>
  /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;

/** The first of `places` that holds a JSON object with the member `mark`, or else any object. */
async function fetchFirstMetadata(
  client: HttpClient,
  urls: string[],
  mark: string,
): Promise<Metadata> {
  const metadata: Metadata = { tried: [] };
  for (const href of new Set(urls)) {
    const url = new URL(href);
    const refusal = await client.admit(url).catch((error: unknown) => error);
    if (refusal instanceof BlockedRequest)
      return { tried: [], unfollowed: `${url.origin} was not asked, as ${refusal.message}.` };
    const headers = { Accept: "application/json" };
    const reply = await client.send(url, { headers, anonymous: true });
    const { value } = isSuccess(reply) && !reply.failure ? parseJson(textOf(reply)) : {};
    if (isObject(value)) {
      const found = { where: url.origin + url.pathname, root: new JsonNode(value) };
      if (mark in value) return { tried: [], found };
      metadata.found ??= found;
    }
    metadata.tried.push(`${url.pathname} (${describeMiss(reply)})`);
    if (reply.failure || (reply.status ?? 0) >= 500) metadata.failed = true;
  }
  return metadata;
}

/** The first answer to a request without credentials, if it asks for them. */
async function challengeOf(prober: Prober, client: HttpClient): Promise<Exchange | undefined> {
  let candidates = prober.server.exchanges;
  if (Object.keys(client.credentials).length > 0) {
    const stranger = prober.open("legacy");
    const deviation = { description: "without credentials", anonymous: true };
    candidates = [await stranger.initialize("anonymous", LEGACY_VERSION, deviation)];
    await stranger.close();
  }
  return candidates.find(({ http }) => http?.status === 401);
}

/** Undefined for a server that asks for no credentials. */
export async function gatherAuthorization(
  prober: Prober,
  client: HttpClient,
): Promise<Authorization | undefined> {
  const challenged = await challengeOf(prober, client);
  const reply = challenged?.http;
  if (!reply) return undefined;
  const endpoint = new URL(reply.url);
  const parameters = parametersOf(reply);
  const named = parameters.get("resource_metadata");
  const places = named === undefined ? resourceMetadataUrls(endpoint) : [webUrl(named)?.href ?? []];
  const resource = await fetchFirstMetadata(client, places.flat(), "resource");
  // Many sites answer every path with some JSON.
  if (named === undefined && !resource.found?.root.get("resource").present) delete resource.found;

  const issuers: Authorization["issuers"] = [];
  const listed = resource.found?.root.get("authorization_servers").items() ?? [];
  for (const { text: issuer = "" } of listed.slice(0, LIMITS.issuers)) {
    const url = webUrl(issuer);
    if (url)
      issuers.push({
        issuer,
        ...(await fetchFirstMetadata(client, issuerMetadataUrls(url), "issuer")),
      });
  }
  const usesOAuth = named !== undefined || resource.found !== undefined;
  // A server may accept any handshake, which then says nothing about how it checks tokens.
  if (usesOAuth && challenged.method === "initialize") {
    const stranger = prober.open("legacy");
    await stranger.initialize("bad-token", LEGACY_VERSION, {
      description: "with a made-up token",
      anonymous: true,
      headers: { Authorization: `Bearer ${MADE_UP_TOKEN}` },
    });
    await stranger.close();
  }
  const header = reply.headers["www-authenticate"];
  return { endpoint, header, parameters, usesOAuth, resource, issuers };
}
