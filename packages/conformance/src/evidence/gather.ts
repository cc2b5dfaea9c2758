import { addressKind } from "@mcp-cards/core/internal/network";
import type { HttpClient, RequestLimits } from "../network/client.js";
import { causeOf } from "../network/request.js";
import { gatherAuthorization } from "./authorization.js";
import { Crawler } from "./crawler.js";
import { type Evidence, KINDS, type Kind, MODERN_VERSION, noEvidence } from "./evidence.js";
import { whyIncomplete } from "./failures.js";
import { httpChannel } from "./http-channel.js";
import { MEDIA_TYPES } from "./kinds.js";
import { type Handshake, Prober, type ProberOptions } from "./prober.js";
import { describeMiss, describes, findCard, findSiteDocuments, remotesUnderTest } from "./site.js";
import { type Command, StdioChannel } from "./stdio-channel.js";

const MAX_LISTED_VERSIONS = 10;

export async function gatherFromCommand(
  command: Command,
  limits: RequestLimits,
  options: ProberOptions,
): Promise<Evidence> {
  const prober = new Prober(
    { transport: "stdio" },
    ({ launches }) => {
      // The first start may include a download.
      const startMs = limits.timeoutMs * (launches.length === 0 ? 2 : 1);
      // Once one process has failed to exit when its stdin closed, later ones get little time.
      const lingers = launches.some(({ exit }) => exit?.byItself === false);
      const exitMs = lingers ? 0 : limits.timeoutMs / 2;
      const channel = new StdioChannel(command, limits, { startMs, exitMs });
      launches.push(channel.launch);
      return channel;
    },
    options,
  );
  options.progress("Starting the server");
  // A process keeps to the era of its first message, so each era gets its own.
  for (const era of ["legacy", "modern"] as const) await prober.probe(await prober.handshake(era));
  const server = prober.finish();
  return { ...noEvidence(), server, unchecked: server.unreachable ?? whyIncomplete(server) };
}

interface Contacted {
  prober: Prober;
  opened: Handshake[];
}

/** `url` may be an MCP endpoint, a document, or the root of a site. */
export async function gatherFromUrl(
  url: URL,
  client: HttpClient,
  options: ProberOptions & { kind?: Kind },
): Promise<Evidence> {
  const evidence = noEvidence();
  const crawler = new Crawler(client, evidence, options.progress);
  options.progress("Connecting");
  try {
    const kinds = (await client.admit(url)).map(addressKind);
    evidence.place = kinds.every((kind) => kind === kinds[0]) ? kinds[0] : "private";
  } catch (error) {
    return { ...evidence, unchecked: `The server could not be checked: ${causeOf(error)}.` };
  }
  const contact = async (endpoint: URL): Promise<Contacted> => {
    const where = { transport: "http", url: endpoint.href } as const;
    const prober = new Prober(where, () => httpChannel(client, endpoint), options, evidence.place);
    return {
      prober,
      opened: await Promise.all([prober.handshake("legacy"), prober.handshake("modern")]),
    };
  };
  // A 403 proves nothing, as static hosts give it to every POST.
  const isServer = ({ prober, opened }: Contacted): boolean =>
    prober.server.eras.length > 0 || opened.some(({ opening }) => opening.http?.status === 401);

  let contacted = options.kind ? undefined : await contact(url);
  if (contacted?.opened.every(({ opening }) => opening.failure)) {
    const server = contacted.prober.finish();
    return { ...evidence, server, unchecked: server.unreachable };
  }

  options.progress("Looking for a card and a catalog");
  let isDocument = false;
  if (!contacted?.prober.server.eras.length) {
    const accept = [...KINDS.map((kind) => MEDIA_TYPES[kind]), "application/json;q=0.9"].join(", ");
    const { reply, document } = await crawler.fetch(url, accept, options.kind);
    // A site's root often answers with its name and version, which is not a card.
    isDocument = Boolean(document) && (url.pathname !== "/" || Boolean(options.kind));
    if (document && isDocument) await crawler.keep(document);
    else if (options.kind || (reply.failure && /\.json$|\/server-card$/.test(url.pathname)))
      return { ...evidence, unchecked: `The document could not be read: ${describeMiss(reply)}.` };
  }
  if (!isDocument) await findSiteDocuments(crawler, url.origin);
  if (isDocument || (url.pathname === "/" && !contacted?.prober.server.eras.length)) {
    const fallback = isDocument ? undefined : new URL("/mcp", url);
    if (fallback) await findCard(crawler, fallback.href);
    const listed = endpointOnOrigin(evidence, url.origin);
    const endpoint = listed ?? fallback;
    const found = endpoint && (await contact(endpoint));
    if (found && (listed || isServer(found))) contacted = found;
    else if (isDocument || (evidence.documents.length > 0 && !(contacted && isServer(contacted))))
      return evidence;
  }
  if (!contacted) return evidence;

  const { prober, opened } = contacted;
  const endpoint = prober.server.url ?? url.href;
  if (!isDocument) await findCard(crawler, endpoint);
  prober.listedVersions = listedLegacyVersions(evidence, endpoint);
  for (const one of opened) await prober.probe(one);
  if (!isServer(contacted)) await prober.open("legacy").sendWithoutBody("GET");
  else evidence.authorization = await gatherAuthorization(prober, client);
  evidence.server = prober.finish();
  if (!isDocument)
    evidence.unchecked = evidence.server.unreachable ?? whyIncomplete(evidence.server);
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
