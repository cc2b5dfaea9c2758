import { formatBytes } from "@mcp-cards/core/files";
import { unbracketed } from "@mcp-cards/core/internal/network";
import { INFO } from "../info.js";
import type { ValueBudget } from "../json/parse.js";
import { LIMITS } from "../limits.js";
import { BlockedRequest, type Guard } from "./guard.js";
import type { Network } from "./network.js";
import { causeOf, type HttpReply, type HttpRequest, requestOnce } from "./request.js";

export interface RequestLimits {
  timeoutMs: number;
  /** Ends the whole check. */
  signal: AbortSignal;
  /** For all that the server says. */
  replies: ValueBudget;
}

const TIMED_OUT = "no complete answer came";
export const timeoutMessage = (timeoutMs: number): string =>
  `${TIMED_OUT} within ${timeoutMs / 1000} s`;
export const isTimeout = (failure: string): boolean => failure.startsWith(TIMED_OUT);

export const GAVE_UP = `it was not sent, as ${LIMITS.unansweredRequests} earlier requests got no answer`;

const THROTTLED = "the server is limiting requests (HTTP 429)";

/** Later headers replace earlier ones of that name, in whatever letter case. */
function mergeHeaders(...sets: Record<string, string>[]): Record<string, string> {
  const headers = sets.flatMap((set) => Object.entries(set));
  return Object.fromEntries(new Map(headers.map((one) => [one[0].toLowerCase(), one])).values());
}

export const failedReply = (url: URL, failure: string): HttpReply => ({
  url: url.href,
  headers: {},
  body: Buffer.alloc(0),
  failure,
});

/** The HTTP client of one check: guarded, bounded, and careful with the person's headers. */
export class HttpClient {
  private readonly timeoutsByOrigin = new Map<string, number>();
  private bytesRead = 0;

  constructor(
    private readonly network: Network,
    readonly guard: Guard,
    readonly limits: RequestLimits,
    readonly credentials: Record<string, string> = {},
  ) {}

  async send(first: URL, request: HttpRequest = {}): Promise<HttpReply> {
    const follows: Record<string, number[]> = { GET: [301, 302, 303, 307, 308], OPTIONS: [] };
    const redirects = follows[request.method ?? "GET"] ?? [307, 308];
    const visited = new Set<string>();
    for (let url = first; ; ) {
      visited.add(url.href);
      const reply = await this.sendOnce(url, request);
      const { location } = reply.headers;
      if (!location || !redirects.includes(reply.status ?? 0)) return reply;
      if (!URL.canParse(location, url.href))
        return failedReply(url, "it redirects to an invalid URL");
      url = new URL(location, url);
      if (visited.has(url.href)) return failedReply(first, "its redirects form a loop");
      if (visited.size > LIMITS.redirects)
        return failedReply(first, `it redirects more than ${LIMITS.redirects} times`);
    }
  }

  /** The guard's addresses for `url`, without waiting for ever on a resolver. */
  admit(url: URL): Promise<string[]> {
    return this.timed(url, (signal) => this.admitUntil(url, signal));
  }

  private admitUntil(url: URL, signal: AbortSignal): Promise<string[]> {
    return new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      this.guard.admit(url).then(resolve, reject);
    });
  }

  private async sendOnce(url: URL, request: HttpRequest): Promise<HttpReply> {
    if ((this.timeoutsByOrigin.get(url.origin) ?? 0) >= LIMITS.unansweredRequests)
      return failedReply(url, GAVE_UP);
    if (this.bytesRead > LIMITS.totalBytes)
      return failedReply(url, `the check has read its limit of ${formatBytes(LIMITS.totalBytes)}`);
    try {
      return await this.timed(url, async (signal) => {
        const addresses = await this.admitUntil(url, signal);
        const secure = url.protocol === "https:";
        const port = Number(url.port || (secure ? 443 : 80));
        const destination = { addresses, hostname: unbracketed(url.hostname), port, secure };
        const own = url.origin === this.guard.namedOrigin && !request.anonymous;
        const headers = mergeHeaders(
          {
            Host: url.host,
            "User-Agent": `mcp-cards-conformance/${INFO.version}`,
            "Accept-Encoding": "identity",
          },
          own ? this.credentials : {},
          request.headers ?? {},
        );
        const connect = (): ReturnType<Network["connect"]> => this.network.connect(destination);
        const reply = await requestOnce(url, { ...request, headers }, connect, signal);
        this.bytesRead += reply.body.length;
        return reply.status === 429 ? { ...reply, failure: THROTTLED } : reply;
      });
    } catch (error) {
      return failedReply(
        url,
        `${error instanceof BlockedRequest ? "not fetched, as " : ""}${causeOf(error)}`,
      );
    }
  }

  private async timed<T>(url: URL, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { timeoutMs, signal } = this.limits;
    signal.throwIfAborted();
    const own = new AbortController();
    const timer = setTimeout(() => {
      this.timeoutsByOrigin.set(url.origin, (this.timeoutsByOrigin.get(url.origin) ?? 0) + 1);
      own.abort(new Error(timeoutMessage(timeoutMs)));
    }, timeoutMs);
    const relay = (): void => own.abort(signal.reason);
    signal.addEventListener("abort", relay);
    try {
      return await work(own.signal);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", relay);
    }
  }
}
