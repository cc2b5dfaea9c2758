import type { JsonNode } from "../json/node.js";
import { type HttpReply, isSuccess, isWebPage, textOf } from "../network/request.js";
import type { Crawler } from "./crawler.js";
import type { Document, Kind } from "./evidence.js";
import { claimsToBeCard, KIND_NAMES, MEDIA_TYPES } from "./kinds.js";

const withoutSlash = (path: string): string => path.replace(/\/$/, "");

const cardUrlOf = (endpoint: string): URL =>
  new URL(`${new URL(endpoint).origin}${withoutSlash(new URL(endpoint).pathname)}/server-card`);

/** The card's remotes that are this endpoint. */
function remotesAt(card: Document, endpoint: string): JsonNode[] {
  const place = (href: string): string =>
    URL.canParse(href) ? new URL(href).origin + withoutSlash(new URL(href).pathname) : "";
  const remotes = card.root.get("remotes").objects();
  return remotes.filter((remote) => place(remote.get("url").text ?? "") === place(endpoint));
}

/** Whether the card is about the server at `endpoint`, by where it lies or by what it lists. */
export const describes = (card: Document, endpoint: string): boolean =>
  card.kind === "card" &&
  (card.where === cardUrlOf(endpoint).href || remotesAt(card, endpoint).length > 0);

/** The remotes that the card is tested on. Behind a proxy its only one has another address. */
export function remotesUnderTest(card: Document, endpoint: string): JsonNode[] {
  const matching = remotesAt(card, endpoint);
  const all = card.root.get("remotes").objects();
  return matching.length === 0 && all.length === 1 ? all : matching;
}

async function findDocumentAt(crawler: Crawler, kind: Kind, url: URL): Promise<boolean> {
  const { reply, document } = await crawler.fetch(
    url,
    `${MEDIA_TYPES[kind]}, application/json;q=0.9`,
  );
  // Something that starts as JSON and then breaks was meant to be the document.
  const text = isSuccess(reply) && !reply.failure ? textOf(reply) : "";
  const meant = !document && /^\s*\{/.test(text);
  const forced = meant ? (await crawler.fetch(url, "", kind)).document : undefined;
  const found = document ?? (forced?.invalid ? forced : undefined);
  const doubtful = found?.kind === "card" && !claimsToBeCard(found);
  if (doubtful && kind === "catalog") crawler.catchAll = true;
  if (found?.kind === kind && !(doubtful && crawler.catchAll)) {
    await crawler.keep(found);
    return true;
  }
  const failed = Boolean(reply.failure) || (reply.status ?? 0) >= 500;
  const reason = `No ${KIND_NAMES[kind]} found at ${url.pathname}: ${describeMiss(reply)}.`;
  crawler.evidence.absent[kind] ??= { reason, failed };
  return false;
}

export function describeMiss(reply: HttpReply): string {
  if (reply.failure) return reply.failure;
  if (!isSuccess(reply)) return `HTTP ${reply.status}`;
  return isWebPage(textOf(reply)) ? "it is a web page" : "it is something else";
}

/** Where the home page says that the catalog is, in a Link header or a link element. */
function catalogLinkIn(home: HttpReply): URL | undefined {
  const isPointer = (text: string): boolean =>
    /\brel\s*=\s*["']?(?:[\w-]+ +){0,5}ai-catalog(?![\w-])/i.test(text);
  const header = String(home.headers.link ?? "").match(/<[^<>]*>[^<]*/g) ?? [];
  const elements = home.body.toString("utf8", 0, 2 ** 19).match(/<link\s[^<>]{1,2000}>/gi) ?? [];
  const href =
    header.find(isPointer)?.match(/<([^>]*)>/)?.[1] ??
    elements
      .find(isPointer)
      ?.match(/\shref\s*=\s*["']?([^"'\s>]+)/i)?.[1]
      ?.replaceAll("&amp;", "&");
  return href && URL.canParse(href, home.url) ? new URL(href, home.url) : undefined;
}

/** Looks for a catalog and an A2A card in their usual places on the origin. */
export async function findSiteDocuments(crawler: Crawler, origin: string): Promise<void> {
  if (
    !(await findDocumentAt(crawler, "catalog", new URL("/.well-known/ai-catalog.json", origin)))
  ) {
    const home = await crawler.client.send(new URL(origin), { headers: { Accept: "text/html" } });
    const pointer = catalogLinkIn(home);
    if (pointer && crawler.client.guard.wants(pointer)) {
      delete crawler.evidence.absent.catalog;
      await findDocumentAt(crawler, "catalog", pointer);
    }
  }
  await findDocumentAt(crawler, "a2a", new URL("/.well-known/agent-card.json", origin));
}

/** Looks for the endpoint's card in the reserved place, then where earlier drafts put it. */
export async function findCard(crawler: Crawler, endpoint: string): Promise<void> {
  if (await findDocumentAt(crawler, "card", cardUrlOf(endpoint))) return;
  if (crawler.evidence.documents.some((card) => describes(card, endpoint))) return;
  for (const path of ["/.well-known/mcp/server-card", "/.well-known/mcp/server-card.json"])
    if (await findDocumentAt(crawler, "card", new URL(path, endpoint))) return;
}
