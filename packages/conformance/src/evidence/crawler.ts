import { canonicalJson, digestsOf } from "../json/canonical.js";
import { JsonNode } from "../json/node.js";
import { parseJson, ValueBudget } from "../json/parse.js";
import { LIMITS } from "../limits.js";
import { failedReply, type HttpClient } from "../network/client.js";
import { type HttpReply, isSuccess, isWebPage, textOf } from "../network/request.js";
import {
  type Document,
  type Evidence,
  FOREIGN_ORIGIN,
  type Kind,
  type Link,
  NOT_FOLLOWED,
} from "./evidence.js";
import {
  claimsToBeCard,
  didWebDomain,
  entriesOf,
  isFutureCatalog,
  kindOfContent,
  kindOfType,
  MEDIA_TYPES,
  readDocument,
  signedPartsOf,
} from "./kinds.js";

export interface Fetched {
  reply: HttpReply;
  document?: Document;
  digests?: Map<string, string>;
}

const AT_ONCE = 6;

/** Reads a complete reply of unknown type as a document of `kind`. */
function readAs(kind: Kind, url: URL, fetched: Fetched): Fetched {
  if (fetched.document || !fetched.digests) return fetched;
  const { document } = readDocument(textOf(fetched.reply), url.href, kind);
  return { ...fetched, document: document && { ...document, reply: fetched.reply } };
}

/** Fetches documents, each URL once, and all that a catalog leads to. */
export class Crawler {
  private readonly fetched = new Map<string, Promise<Fetched>>();
  private readonly kept = new Set<Document>();
  private readonly allowance = new ValueBudget(LIMITS.documentValues);
  private linksFollowed = 0;
  /** The site answers paths that it does not know with JSON that resembles a card. */
  catchAll = false;

  constructor(
    readonly client: HttpClient,
    readonly evidence: Evidence,
    private readonly progress: (step: string) => void,
  ) {}

  /** `kind` says how to read what comes back. Without it, the kind is detected from the reply. */
  fetch(url: URL, accept: string, kind?: Kind): Promise<Fetched> {
    const key = kind ? `${kind} ${url.href}` : url.href;
    const fetching =
      this.fetched.get(key) ??
      (kind
        ? this.fetch(url, accept).then((fetched) => readAs(kind, url, fetched))
        : this.client
            .send(url, { headers: { Accept: accept } })
            .then((reply) => this.read(url, reply)));
    this.fetched.set(key, fetching);
    return fetching;
  }

  private read(url: URL, reply: HttpReply): Fetched {
    if (reply.failure || !isSuccess(reply)) return { reply };
    const text = textOf(reply);
    const digests = digestsOf(reply.body);
    if (isWebPage(text)) return { reply, digests };
    const failure = this.allowance.spend(text);
    if (failure) return { reply: { ...reply, failure } };
    const { document } = readDocument(text, url.href);
    const served = kindOfType(reply.headers["content-type"]);
    const fetched = { reply, digests, document: document && { ...document, reply } };
    return served ? readAs(served, url, fetched) : fetched;
  }

  /** Adds a document to the evidence, with whatever else its rules need. */
  async keep(document: Document, ancestors: Document[] = []): Promise<void> {
    if (this.kept.has(document)) return;
    this.kept.add(document);
    this.evidence.documents.push(document);
    if (document.kind === "card" && document.reply) await this.askAsBrowser(document);
    if (document.kind !== "catalog" || isFutureCatalog(document.root)) return;
    const trail = [...ancestors, document];
    const entries = entriesOf(document.root);
    for (let start = 0; start < entries.length; start += AT_ONCE) {
      this.progress(`Reading the catalog's entries (${start + 1} of ${entries.length})`);
      const batch = entries.slice(start, start + AT_ONCE);
      for (const link of await Promise.all(batch.map((entry) => this.follow(entry, trail)))) {
        this.evidence.links.push(link);
        if (link.artifact) await this.keep(link.artifact, trail);
      }
    }
    for (const part of signedPartsOf(document.root))
      await this.fetchSigner(part.get("signature", "signer").text ?? "");
  }

  private async follow(entry: JsonNode, trail: Document[]): Promise<Link> {
    const catalog = trail.at(-1) as Document;
    const link: Link = { where: catalog.where, catalog, entry };
    const type = entry.get("type").text;
    const kind = kindOfType(type);
    const tooDeep = trail.length > LIMITS.catalogDepth;
    if (kind === "catalog" && tooDeep) return { ...link, stopped: "depth" };
    const admit = (found: Link, artifact: Document | undefined): Link => {
      if (artifact && trail.includes(artifact)) return { ...found, stopped: "cycle" };
      if (artifact?.kind === "catalog" && tooDeep) return { ...found, stopped: "depth" };
      return kind || claimsToBeCard(artifact) ? { ...found, artifact } : found;
    };

    const data = entry.get("data");
    if (data.present) {
      const canonical = entry.get("digest").present ? canonicalJson(data.value) : undefined;
      const found = kind ?? kindOfContent(data.value);
      return admit(
        { ...link, digests: canonical === undefined ? undefined : digestsOf(canonical) },
        found && { kind: found, where: catalog.where, root: data, source: catalog.source },
      );
    }
    const href = entry.get("url").text;
    if (href === undefined) return link;
    const base = trail.findLast(({ reply }) => reply)?.reply?.url;
    if (!URL.canParse(href, base)) return { ...link, unfollowed: "The link is relative." };
    const url = new URL(href, base);
    if (!this.client.guard.wants(url)) return { ...link, unfollowed: NOT_FOLLOWED };
    if (!this.fetched.has(url.href) && ++this.linksFollowed > LIMITS.links) {
      const failure = `not fetched, as a check follows at most ${LIMITS.links} links`;
      return { ...link, reply: failedReply(url, failure) };
    }
    const accept = /^[\w.+-]+\/[\w.+-]+$/.test(type ?? "") ? `${type}, */*;q=0.1` : "*/*";
    const { reply, digests, document } = await this.fetch(url, accept, kind);
    return admit({ ...link, reply, digests }, document);
  }

  private async askAsBrowser(card: Document): Promise<void> {
    const url = new URL(card.reply?.url ?? card.where);
    const Accept = MEDIA_TYPES.card;
    const Origin = FOREIGN_ORIGIN;
    const etag = card.reply?.headers.etag;
    const preflight = {
      Origin,
      "Access-Control-Request-Method": "GET",
      "Access-Control-Request-Headers": "content-type,if-none-match",
    };
    card.hosting = {
      crossOrigin: await this.client.send(url, { headers: { Accept, Origin } }),
      preflight: await this.client.send(url, {
        method: "OPTIONS",
        headers: preflight,
        anonymous: true,
      }),
      conditional: etag
        ? await this.client.send(url, { headers: { Accept, "If-None-Match": etag } })
        : undefined,
    };
  }

  private async fetchSigner(signer: string): Promise<void> {
    const { didDocuments } = this.evidence;
    const href = `https://${didWebDomain(signer) ?? ""}/.well-known/did.json`;
    if (!didWebDomain(signer) || !URL.canParse(href) || didDocuments.has(signer)) return;
    if (!this.client.guard.wants(new URL(href))) return;
    if (++this.linksFollowed > LIMITS.links) {
      didDocuments.set(signer, { failure: `a check follows at most ${LIMITS.links} links` });
      return;
    }
    const { reply } = await this.fetch(new URL(href), "application/did+json, application/json");
    const { value } = isSuccess(reply) ? parseJson(textOf(reply)) : {};
    const busy = (reply.status ?? 0) >= 500 ? `it got HTTP ${reply.status}` : undefined;
    didDocuments.set(signer, { root: new JsonNode(value), failure: reply.failure ?? busy });
  }
}
