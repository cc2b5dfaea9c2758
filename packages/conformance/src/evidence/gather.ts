import { addressKind } from "@mcp-cards/core/internal/network";
import { causeOf } from "../network/request.js";
import type { Patience, Web } from "../network/web.js";
import { gatherAuthorization } from "./authorization.js";
import { Crawler } from "./crawler.js";
import { type Evidence, KINDS, type Kind, MODERN_VERSION, noEvidence } from "./evidence.js";
import { httpChannel } from "./http-channel.js";
import { MEDIA_TYPES } from "./kinds.js";
import { whyAbandoned } from "./obstacles.js";
import { describes, findCard, findSiteDocuments, remotesUnderTest, whatCame } from "./site.js";
import { type Command, StdioChannel } from "./stdio-channel.js";
import { type Opened, Visit, type VisitOptions } from "./visit.js";

const MAX_LISTED_VERSIONS = 10;

export async function gatherFromCommand(
  command: Command,
  patience: Patience,
  options: VisitOptions,
): Promise<Evidence> {
  const visit = new Visit(
    { transport: "stdio" },
    ({ launches }) => {
      // The first start may include a download.
      const startMs = patience.timeoutMs * (launches.length === 0 ? 2 : 1);
      // One process that outstays its stdin is evidence enough.
      const lingers = launches.some(({ exit }) => exit?.byItself === false);
      const exitMs = lingers ? 0 : patience.timeoutMs / 2;
      const channel = new StdioChannel(command, patience, { startMs, exitMs });
      launches.push(channel.launch);
      return channel;
    },
    options,
  );
  options.progress("Starting the server");
  // A process keeps to the era of its first message, so each era gets its own.
  for (const era of ["legacy", "modern"] as const) await visit.probe(await visit.greet(era));
  const server = visit.conclude();
  return { ...noEvidence(), server, unchecked: server.unreachable ?? whyAbandoned(server) };
}

interface Greeted {
  visit: Visit;
  opened: Opened[];
}

/** `url` may be an MCP endpoint, a document, or the root of a site. */
export async function gatherFromUrl(
  url: URL,
  web: Web,
  options: VisitOptions & { kind?: Kind },
): Promise<Evidence> {
  const evidence = noEvidence();
  const crawler = new Crawler(web, evidence, options.progress);
  options.progress("Connecting");
  try {
    const kinds = (await web.admit(url)).map(addressKind);
    evidence.place = kinds.every((kind) => kind === kinds[0]) ? kinds[0] : "private";
  } catch (error) {
    return { ...evidence, unchecked: `The server could not be checked: ${causeOf(error)}.` };
  }
  const greet = async (endpoint: URL): Promise<Greeted> => {
    const where = { transport: "http", url: endpoint.href } as const;
    const visit = new Visit(where, () => httpChannel(web, endpoint), options, evidence.place);
    return { visit, opened: await Promise.all([visit.greet("legacy"), visit.greet("modern")]) };
  };
  // A 403 proves nothing, as static hosts give it to every POST.
  const isServer = ({ visit, opened }: Greeted): boolean =>
    visit.server.eras.length > 0 || opened.some(({ opening }) => opening.http?.status === 401);

  let greeted = options.kind ? undefined : await greet(url);
  if (greeted?.opened.every(({ opening }) => opening.failure)) {
    const server = greeted.visit.conclude();
    return { ...evidence, server, unchecked: server.unreachable };
  }

  options.progress("Looking for a card and a catalog");
  let isDocument = false;
  if (!greeted?.visit.server.eras.length) {
    const accept = [...KINDS.map((kind) => MEDIA_TYPES[kind]), "application/json;q=0.9"].join(", ");
    const { reply, document } = await crawler.fetch(url, accept, options.kind);
    // A site's root often answers with its name and version, which is not a card.
    isDocument = Boolean(document) && (url.pathname !== "/" || Boolean(options.kind));
    if (document && isDocument) await crawler.keep(document);
    else if (options.kind || (reply.failure && /\.json$|\/server-card$/.test(url.pathname)))
      return { ...evidence, unchecked: `The document could not be read: ${whatCame(reply)}.` };
  }
  if (!isDocument) await findSiteDocuments(crawler, url.origin);
  if (isDocument || (url.pathname === "/" && !greeted?.visit.server.eras.length)) {
    const fallback = isDocument ? undefined : new URL("/mcp", url);
    if (fallback) await findCard(crawler, fallback.href);
    const listed = endpointOnOrigin(evidence, url.origin);
    const endpoint = listed ?? fallback;
    const found = endpoint && (await greet(endpoint));
    if (found && (listed || isServer(found))) greeted = found;
    else if (isDocument || (evidence.documents.length > 0 && !(greeted && isServer(greeted))))
      return evidence;
  }
  if (!greeted) return evidence;

  const { visit, opened } = greeted;
  const endpoint = visit.server.url ?? url.href;
  if (!isDocument) await findCard(crawler, endpoint);
  visit.listedVersions = listedLegacyVersions(evidence, endpoint);
  for (const one of opened) await visit.probe(one);
  if (!isServer(greeted)) await visit.open("legacy").bare("GET");
  else evidence.authorization = await gatherAuthorization(visit, web);
  evidence.server = visit.conclude();
  if (!isDocument)
    evidence.unchecked = evidence.server.unreachable ?? whyAbandoned(evidence.server);
  return evidence;
}

/** Only the named origin is ever probed, whatever a card lists. */
function endpointOnOrigin({ documents }: Evidence, origin: string): URL | undefined {
  const remotes = documents
    .filter(({ kind }) => kind === "card")
    .flatMap(({ root }) => root.get("remotes").objects());
  // The deprecated transport cannot be probed, so it comes last.
  return [...remotes.filter((remote) => remote.get("type").value !== "sse"), ...remotes]
    .map((remote) => remote.get("url").text ?? "")
    .filter((href) => URL.canParse(href) && !href.includes("{"))
    .map((href) => new URL(href))
    .find((url) => url.origin === origin);
}

function listedLegacyVersions({ documents }: Evidence, endpoint: string): string[] {
  const versions = documents
    .filter((card) => describes(card, endpoint))
    .flatMap((card) => remotesUnderTest(card, endpoint))
    .flatMap((remote) => remote.get("supportedProtocolVersions").items())
    .flatMap(({ text = "" }) => (/^\d{4}-\d\d-\d\d$/.test(text) ? text : []))
    .filter((version) => version < MODERN_VERSION);
  return [...new Set(versions)].slice(0, MAX_LISTED_VERSIONS);
}
