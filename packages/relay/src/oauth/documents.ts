import { describeIssues } from "@mcp-cards/core";
import { LRUCache } from "lru-cache";
import * as z from "zod";
import { Refusal, refusal } from "../errors.js";
import { lockOf, type Person } from "../identity/callers.js";
import { useAllowance } from "../identity/rate-limit.js";
import { type IncomingReply, RequestFailure } from "../network/client.js";
import type { Relay } from "../relay.js";
import { ClientMetadata, type HostClient } from "./clients.js";
import { LIFETIMES_MS, OAUTH_LIMITS } from "./limits.js";

// Client ID metadata documents: the client's id is the URL of its own description.

const Document = ClientMetadata.extend({
  client_id: z.string(),
  client_secret: z.never("must be absent").optional(),
  token_endpoint_auth_method: z.string().default("none"),
  // ChatGPT's document prefers private_key_jwt, and offers "none" here.
  token_endpoint_auth_methods_supported: z.array(z.string()).default([]),
}).refine(
  (one) =>
    [one.token_endpoint_auth_method, ...one.token_endpoint_auth_methods_supported].includes("none"),
  { path: ["token_endpoint_auth_method"], error: "must be none" },
);

const caches = new WeakMap<Relay, LRUCache<string, HostClient>>();
// Freshness goes by the wall clock, as every other lifetime here does.
const CACHE = {
  max: OAUTH_LIMITS.cachedDocuments,
  perf: { now: () => Date.now() },
  ttlResolution: 0,
};

function freshForMs({ headers }: IncomingReply): number {
  const control = String(headers["cache-control"]);
  if (/no-store|no-cache/i.test(control)) return 0;
  const seconds = /max-age=(\d+)/i.exec(control)?.[1];
  const { usual, longest } = LIFETIMES_MS.document;
  return seconds ? Math.min((Number(seconds) - (Number(headers.age) || 0)) * 1000, longest) : usual;
}

function clientIn({ status, body }: IncomingReply, id: string, host: string): HostClient {
  const bad = (detail: string): Refusal => refusal("bad_client_document", host, detail);
  if (status !== 200) throw bad(`HTTP ${status}`);
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(body));
  } catch {
    throw bad("not JSON");
  }
  const { data, error } = Document.safeParse(json);
  if (!data) throw bad(describeIssues(error));
  if (data.client_id !== id) throw bad("client_id: must be the document's own URL");
  if (!data.client_name) throw bad("client_name: is required");
  return { id, name: data.client_name, redirectUris: data.redirect_uris };
}

/** Only a signed-in person's visit makes the relay fetch, and it counts against their account. */
export async function documentedClient(
  relay: Relay,
  person: Person,
  id: string,
): Promise<HostClient> {
  const cache = caches.get(relay) ?? new LRUCache<string, HostClient>(CACHE);
  caches.set(relay, cache);
  const cached = cache.get(id);
  if (cached) return cached;

  const url = id.length <= OAUTH_LIMITS.uriCharacters ? URL.parse(id) : null;
  // One spelling, which rules out dot segments too.
  if (url?.href !== id || url.pathname === "/" || id.includes("#")) throw refusal("unknown_client");
  await relay.store.write(lockOf(person), (tx) =>
    useAllowance(tx, `documents:${person.accountId}`, OAUTH_LIMITS.documentsPerMinute),
  );
  const request = {
    headers: { accept: "application/json" },
    maxReplyBytes: OAUTH_LIMITS.bodyBytes,
  };
  const reply = await relay.client.request(url, request).catch((error: unknown) => {
    if (!(error instanceof RequestFailure)) throw error;
    throw new Refusal("client_unreachable", (t) =>
      t("refusal.client_unreachable", url.host, t(`network.${error.reason}`)),
    );
  });
  const client = clientIn(reply, id, url.host);
  const ttl = freshForMs(reply);
  // To the cache, 0 means for ever.
  if (ttl > 0) cache.set(id, client, { ttl });
  return client;
}
