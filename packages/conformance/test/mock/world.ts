// A site that keeps all the rules: an MCP endpoint of both eras, its card, a catalog and an agent.
import { text } from "node:stream/consumers";
import { checkUrl } from "../../src/index.js";
import {
  CARD_TYPE,
  CATALOG_TYPE,
  didDocument,
  goodAgent,
  goodCard,
  goodCatalog,
  NOTES,
  serverInfo,
  signAll,
} from "./documents.js";
import { answerMcp, goodTools, META, MODERN } from "./endpoint.js";
import { mockNetwork } from "./network.js";

export const TOKEN = "s3cret-Token-for-weather";
export const CARD_PATH = "/mcp/server-card";
export const CATALOG_PATH = "/.well-known/ai-catalog.json";
export const AGENT_PATH = "/.well-known/agent-card.json";

export function goodWorld(origin = "https://weather.test") {
  return {
    origin,
    token: TOKEN,
    info: serverInfo(),
    capabilities: { tools: {}, resources: {}, extensions: { "test.weather/alerts": {} } },
    tools: goodTools(),
    resources: [
      { uri: "weather://stations", name: "stations", mimeType: "text/plain" },
      { uri: "ui://forecast", name: "view", mimeType: "text/html;profile=mcp-app" },
    ],
    sessions: new Set(),
    card: goodCard(origin),
    catalog: goodCatalog(origin),
    agent: goodAgent(),
    did: didDocument(),
    /** More documents, by path: a media type and a value. */
    files: {},
    requests: [],
    /** Each may change a reply, or return another. */
    tampers: [],
    /** Changes replies to the requests that have these members, or pass this test. */
    on(match, change) {
      const fits = (request) =>
        typeof match === "function"
          ? match(request)
          : Object.entries(match).every(([key, value]) => request[key] === value);
      this.tampers.push((reply, request) => (fits(request) ? change(reply, request) : undefined));
    },
    /** Changes successful results in the same way. */
    onResult(match, change) {
      this.on(
        match,
        (reply, request) => void (reply.json?.result && change(reply.json.result, request)),
      );
    },
  };
}

function answerDocument(world, { verb, path, headers }) {
  const [type, value] =
    {
      [CARD_PATH]: [CARD_TYPE, world.card],
      [CATALOG_PATH]: [CATALOG_TYPE, world.catalog],
      [AGENT_PATH]: ["application/json", world.agent],
      "/.well-known/did.json": ["application/json", world.did],
      "/notes.md": ["text/markdown; charset=utf-8", NOTES],
      ...world.files,
    }[path] ?? [];
  if (value === undefined) return { status: 404, headers: {} };
  const own = {
    "content-type": type,
    "access-control-allow-origin": "*",
    "access-control-allow-methods": "GET",
    "access-control-allow-headers": "Content-Type, If-None-Match",
    "access-control-expose-headers": "ETag",
    "cache-control": "public, max-age=3600",
    etag: '"one"',
  };
  if (verb === "OPTIONS") return { status: 204, headers: own };
  if (verb !== "GET") return { status: 405, headers: {} };
  if (headers["if-none-match"] === own.etag) return { status: 304, headers: own };
  return {
    status: 200,
    headers: own,
    text: typeof value === "string" ? value : JSON.stringify(value),
  };
}

export const listenerFor = (world) => async (incoming, outgoing) => {
  const body = await text(incoming);
  const rpc = body ? JSON.parse(body) : undefined;
  const { method: verb, headers, rawHeaders } = incoming;
  const modern =
    headers["mcp-protocol-version"] === MODERN ||
    Boolean(rpc?.params?._meta?.[`${META}protocolVersion`]);
  const path = incoming.url.replace(/\?.*/, "");
  const request = { verb, path, headers, rawHeaders, rpc, method: rpc?.method, modern };
  world.requests.push(request);
  let reply = structuredClone(
    path === "/mcp" ? answerMcp(world, request) : answerDocument(world, request),
  );
  for (const tamper of world.tampers) {
    const other = tamper(reply, request);
    if (other?.status) reply = { headers: {}, ...other };
  }
  const type = reply.stream ? "text/event-stream" : "application/json";
  outgoing.writeHead(reply.status, {
    ...(reply.json && { "content-type": type }),
    ...reply.headers,
  });
  if (!reply.stream) return outgoing.end(reply.json ? JSON.stringify(reply.json) : reply.text);
  outgoing.write("id: 1\ndata:\n\n: a comment\n\n");
  for (const message of [...(reply.before ?? []), reply.json])
    outgoing.write(`event: message\r\ndata: ${JSON.stringify(message)}\r\n\r\n`);
  if (!reply.staysOpen) outgoing.end();
};

export async function checkWorld(world, { path = "/mcp", names = {}, ...options } = {}) {
  if (world.catalog?.signature || world.signs)
    await signAll(world.catalog, world.jwsHeader, world.payloadOf);
  world.afterSigning?.();
  world.network = await mockNetwork(listenerFor(world), names);
  return checkUrl(world.origin + path, {
    network: world.network,
    headers: { Authorization: `Bearer ${TOKEN}` },
    calls: { forecast: { city: "Oslo" } },
    timeoutMs: 30_000,
    ...world.asked,
    ...options,
  });
}

export const idsWith = (report, ...statuses) =>
  report.results.filter(({ status }) => statuses.includes(status)).map(({ id }) => id);

export const troubles = (report) => idsWith(report, "fail", "warn", "error");

export const resultFor = (report, id) => report.results.find((result) => result.id === id);
