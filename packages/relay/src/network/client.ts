import { isIP, type LookupFunction } from "node:net";
import { errorCode } from "@mcp-cards/core/internal";
import { addressKind, isInRanges, type Range, unbracketed } from "@mcp-cards/core/internal/network";
import type { Agent } from "undici";
import { dnsResolver, type Resolver, systemResolver } from "./resolvers.js";

const TIMEOUT_MS = 10_000;
const MAX_REPLY_BYTES = 64 * 1024;
const MAX_URL_LENGTH = 4096;

export type { Resolver };

export type FailureReason =
  | "bad_url"
  | "not_https"
  | "private_address"
  | "unknown_host"
  | "bad_certificate"
  | "unreachable"
  | "timed_out"
  | "redirected"
  | "reply_too_large";

/** A request that was not sent, or got no usable reply. It holds no URL, which may be a secret. */
export class RequestFailure extends Error {
  constructor(readonly reason: FailureReason) {
    super(reason);
  }
}

export interface OutgoingRequest {
  method?: "GET" | "POST";
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  /** For the whole exchange, from the lookup to the last byte. */
  timeoutMs?: number;
  maxReplyBytes?: number;
}

export interface IncomingReply {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: Buffer;
}

/** The only way by which the relay reaches a URL that a person or another server gave it. */
export interface GuardedClient {
  /** Any status but a redirect is a reply. All else rejects with a `RequestFailure`. */
  request(url: string | URL, request?: OutgoingRequest): Promise<IncomingReply>;
  /** Refuses at once what can be judged without a lookup, as when a person saves a URL. */
  check(url: string | URL): URL;
  close(): Promise<void>;
}

export function guardedClient(
  allowed: readonly Range[],
  stopping: AbortSignal,
  resolver?: Resolver,
): GuardedClient {
  const resolve = resolver ?? (allowed.length > 0 ? systemResolver : dnsResolver(stopping));

  function admit(protocol: string, addresses: string[]): void {
    const others = addresses.filter((address) => !isInRanges(address, allowed));
    if (others.some((address) => addressKind(address) !== "public"))
      throw new RequestFailure("private_address");
    if (others.length > 0 && protocol !== "https:") throw new RequestFailure("not_https");
  }

  // The socket dials the very addresses that were judged, so a second answer cannot differ.
  const lookupFor =
    (protocol: string): LookupFunction =>
    (hostname, _options, done) => {
      resolve(hostname)
        .catch(() => [])
        .then((addresses) => {
          if (addresses.length === 0) throw new RequestFailure("unknown_host");
          admit(protocol, addresses);
          return addresses.map((address) => ({ address, family: isIP(address) }));
        })
        .then(
          (addresses) => done(null, addresses),
          (error: Error) => done(error, []),
        );
    };

  // Destroying an agent leaves a socket that is still connecting, which would keep the process up.
  // Each has a signal of its own, since Node never takes a socket's listener off a shared one.
  const connecting = new Set<AbortController>();
  async function newAgent(protocol: string): Promise<Agent> {
    // Bundled, a CommonJS library has only a default export.
    const { Agent, buildConnector } = (await import("undici")).default;
    const dialling = { autoSelectFamily: true, lookup: lookupFor(protocol) };
    return new Agent({
      connect(target, done) {
        const attempt = new AbortController();
        connecting.add(attempt);
        buildConnector({ ...dialling, signal: attempt.signal })(target, (...result) => {
          connecting.delete(attempt);
          done(...result);
        });
      },
    });
  }

  const agents = new Map<string, Promise<Agent>>();
  function agentFor(protocol: string): Promise<Agent> {
    const agent = agents.get(protocol) ?? newAgent(protocol);
    agents.set(protocol, agent);
    return agent;
  }

  function check(given: string | URL): URL {
    const url = String(given).length <= MAX_URL_LENGTH ? URL.parse(String(given)) : null;
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
      throw new RequestFailure("bad_url");
    const host = unbracketed(url.hostname);
    if (isIP(host)) admit(url.protocol, [host]);
    else if (url.protocol === "http:" && allowed.length === 0)
      throw new RequestFailure("not_https");
    return url;
  }

  async function exchange(
    url: URL,
    request: OutgoingRequest,
    signal: AbortSignal,
  ): Promise<IncomingReply> {
    const { method = "GET", headers, body, maxReplyBytes = MAX_REPLY_BYTES } = request;
    const [agent, path] = [await agentFor(url.protocol), url.pathname + url.search];
    const reply = await agent.request({ origin: url.origin, path, method, headers, body, signal });
    const chunks: Buffer[] = [];
    let bytes = 0;
    for await (const chunk of reply.body) {
      bytes += chunk.length;
      if (bytes > maxReplyBytes) throw new RequestFailure("reply_too_large");
      chunks.push(chunk);
    }
    const status = reply.statusCode;
    if (status >= 300 && status < 400) throw new RequestFailure("redirected");
    return { status, headers: reply.headers, body: Buffer.concat(chunks) };
  }

  return {
    check,
    async request(given, request = {}) {
      const url = check(given);
      const ending = new AbortController();
      const end = (): void => ending.abort();
      const timer = setTimeout(end, stopping.aborted ? 0 : (request.timeoutMs ?? TIMEOUT_MS));
      stopping.addEventListener("abort", end);
      // undici heeds the signal only once it has connected.
      const ended = new Promise<never>((_resolve, reject) => {
        ending.signal.onabort = () => reject(new RequestFailure("timed_out"));
      });
      try {
        return await Promise.race([ended, exchange(url, request, ending.signal)]);
      } catch (error) {
        if (error instanceof RequestFailure) throw error;
        const isTls = /CERT|SIGNATURE|_SSL_|_TLS_/.test(errorCode(error) ?? "");
        throw new RequestFailure(isTls ? "bad_certificate" : "unreachable");
      } finally {
        clearTimeout(timer);
        stopping.removeEventListener("abort", end);
      }
    },
    async close() {
      for (const agent of agents.values()) await (await agent).destroy();
      for (const attempt of connecting) attempt.abort();
    },
  };
}
