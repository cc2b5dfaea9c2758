import type { JsonObject } from "@mcp-cards/core";
import { INFO } from "../info.js";
import { JsonNode } from "../json/node.js";
import type { Channel } from "./channel.js";
import { type Era, type Exchange, MODERN_VERSION, type Probe, type Server } from "./evidence.js";
import { whyBlocked } from "./failures.js";

export const VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
export const CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities";
export const MADE_UP_VERSION = "1999-01-01";
const CLIENT = { name: "mcp-cards-conformance", version: INFO.version };

/** How one request differs from a valid one. An undefined header or `_meta` key is left out. */
export interface Deviation {
  /** In words, following the method's name. */
  description?: string;
  headers?: Record<string, string | undefined>;
  meta?: JsonObject;
  rename?(header: string): string;
  anonymous?: boolean;
}

export const base64Header = (value: string): string =>
  `=?base64?${Buffer.from(value).toString("base64")}?=`;

export const headerValue = (value: string): string =>
  /^[!-~](?:[ -~]*[!-~])?$/.test(value) && !value.startsWith("=?") ? value : base64Header(value);

export const resultOf = ({ response }: Exchange): JsonNode =>
  new JsonNode(response.get("result").value);

/** Sends requests of one era, valid unless a deviation is given, and records each exchange. */
export class Session {
  /** What `initialize` settled on. */
  version?: string;
  sessionId?: string;

  constructor(
    readonly era: Era,
    readonly channel: Channel,
    readonly server: Server,
  ) {}

  request(
    probe: Probe,
    method: string,
    params?: JsonObject,
    deviation: Deviation = {},
  ): Promise<Exchange> {
    return this.send(probe, method, params, deviation);
  }

  /** A GET or a DELETE on the endpoint. */
  sendWithoutBody(verb: "GET" | "DELETE"): Promise<Exchange> {
    return this.send(verb === "GET" ? "get" : "delete", verb, undefined, {}, verb);
  }

  async initialize(
    probe: Probe,
    protocolVersion: string,
    deviation: Deviation = {},
  ): Promise<Exchange> {
    const params = { protocolVersion, capabilities: {}, clientInfo: CLIENT };
    const exchange = await this.request(probe, "initialize", params, deviation);
    const settled = resultOf(exchange).get("protocolVersion").text ?? "";
    this.version = /^[!-~]{1,40}$/.test(settled) ? settled : protocolVersion;
    this.sessionId = exchange.http?.headers["mcp-session-id"]?.toString();
    return exchange;
  }

  /** Ends the HTTP session or the process, leaving nothing behind on the server. */
  async close(): Promise<void> {
    const headers = this.headersFor("DELETE", undefined, {});
    if (this.sessionId) await this.channel.send({ verb: "DELETE", headers });
    await this.channel.close();
  }

  private async send(
    probe: Probe,
    method: string,
    given: JsonObject | undefined,
    deviation: Deviation,
    verb?: "GET" | "DELETE",
  ): Promise<Exchange> {
    const _meta = {
      [VERSION_KEY]: MODERN_VERSION,
      [CAPABILITIES_KEY]: {},
      "io.modelcontextprotocol/clientInfo": CLIENT,
      ...deviation.meta,
    };
    const params = this.era === "modern" ? { ...given, _meta } : given;
    const isRequest = !verb && probe !== "notification";
    const exchange: Exchange = {
      era: this.era,
      probe,
      sent: deviation.description ? `${method} ${deviation.description}` : method,
      method,
      params: new JsonNode(params),
      id: isRequest ? this.server.exchanges.length + 1 : undefined,
      messages: [],
      response: new JsonNode(undefined),
    };
    this.server.exchanges.push(exchange);
    const { response, ...incoming } = await this.channel.send({
      message: verb ? undefined : { jsonrpc: "2.0", id: exchange.id, method, params },
      verb,
      headers: this.headersFor(verb ? undefined : method, given, deviation),
      anonymous: deviation.anonymous,
    });
    Object.assign(exchange, incoming, { response: new JsonNode(response) });
    exchange.failure ??= whyBlocked(exchange, this.server);
    return exchange;
  }

  private headersFor(
    method: string | undefined,
    params: JsonObject | undefined,
    { headers, rename = (name) => name }: Deviation,
  ): Record<string, string> {
    const name = params?.uri ?? params?.name;
    const own =
      this.era === "modern"
        ? {
            "MCP-Protocol-Version": MODERN_VERSION,
            "Mcp-Method": method,
            "Mcp-Name": typeof name === "string" ? headerValue(name) : undefined,
          }
        : { "MCP-Protocol-Version": this.version, "Mcp-Session-Id": this.sessionId };
    return Object.fromEntries(
      Object.entries({ ...own, ...headers }).flatMap(([header, value]) =>
        value === undefined ? [] : [[rename(header), value]],
      ),
    );
  }
}
