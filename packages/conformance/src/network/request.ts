import { type IncomingHttpHeaders, request } from "node:http";
import type { Socket } from "node:net";
import { TLSSocket } from "node:tls";
import { decodeText, formatBytes } from "@mcp-cards/core/files";
import { errorCode } from "@mcp-cards/core/internal";
import { LIMITS } from "../limits.js";

export interface HttpRequest {
  method?: string;
  /** Sent in the letter case given. */
  headers?: Record<string, string>;
  body?: string;
  /** Leaves out the person's headers. */
  anonymous?: boolean;
  /**
   * Sees an event stream as it arrives, starting with an empty piece, and says for how many more
   * milliseconds to listen once it has enough. Without it, an event stream is left unread.
   */
  onEvents?(piece: Buffer): number | undefined;
}

export interface HttpReply {
  /** Where the reply came from, after redirects. */
  url: string;
  /** Absent when no reply began. */
  status?: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
  /** Whether the server finished the body. */
  ended?: boolean;
  tls?: string;
  /** Why the reply is missing or incomplete. */
  failure?: string;
}

/** The form of a header's name. */
export const HTTP_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

export const mediaTypeOf = (type: string | undefined): string =>
  (type ?? "").split(";")[0]?.trim().toLowerCase() ?? "";

export const isEventStream = ({ headers }: Pick<HttpReply, "headers">): boolean =>
  mediaTypeOf(headers["content-type"]) === "text/event-stream";

export const isSuccess = ({ status = 0 }: Pick<HttpReply, "status">): boolean =>
  status >= 200 && status < 300;

export const isWebPage = (text: string): boolean => /^\s*</.test(text);

/** The body as text. One that is not text reads as a single replacement character. */
export function textOf({ body }: HttpReply): string {
  try {
    return decodeText(body, "").text;
  } catch {
    return "\ufffd";
  }
}

const causes: Record<string, string> = {
  ECONNREFUSED: "nothing is listening there",
  ECONNRESET: "the connection was closed before the reply was complete",
  ENOTFOUND: "the host name does not resolve",
  EAI_AGAIN: "the host name could not be resolved",
  ERR_SSL_WRONG_VERSION_NUMBER: "the server does not speak TLS on that port",
  ERR_SSL_TLSV1_ALERT_PROTOCOL_VERSION: "the server does not offer TLS 1.2 or later",
};

export function causeOf(error: unknown): string {
  const { message = "", reason } = error as { message?: string; reason?: string };
  const code = errorCode(error) ?? "";
  if (code.startsWith("HPE_")) return `the reply is not valid HTTP (${reason})`;
  return causes[code] ?? (message || code);
}

/** One request over a new connection. It never rejects: a failure is part of the reply. */
export function requestOnce(
  url: URL,
  { method = "GET", headers, body, onEvents }: HttpRequest,
  connect: () => Socket,
  signal: AbortSignal,
): Promise<HttpReply> {
  return new Promise((resolve) => {
    const reply: HttpReply = { url: url.href, headers: {}, body: Buffer.alloc(0) };
    const pieces: Buffer[] = [];
    let size = 0;
    let linger: NodeJS.Timeout | undefined;
    const path = url.pathname + url.search;
    // Not fetch, which neither sends a chosen Host nor dials a chosen address.
    const outgoing = request({ method, path, headers, setHost: false, createConnection: connect });
    const finish = (failure?: string): void => {
      clearTimeout(linger);
      signal.removeEventListener("abort", abort);
      resolve({ ...reply, body: Buffer.concat(pieces), ...(failure && !linger && { failure }) });
      outgoing.destroy();
    };
    const abort = (): void => finish(causeOf(signal.reason));
    signal.addEventListener("abort", abort);
    outgoing.on("error", (error) => finish(causeOf(error)));
    outgoing.on("upgrade", () => finish("the server switched to another protocol"));
    outgoing.on("response", (incoming) => {
      reply.status = incoming.statusCode;
      reply.headers = incoming.headers;
      if (incoming.socket instanceof TLSSocket) reply.tls = incoming.socket.getProtocol() ?? "";
      incoming.on("error", (error) => finish(causeOf(error)));
      if ((incoming.headers["content-encoding"] ?? "identity") !== "identity")
        return finish("the reply is compressed, though the request allowed no compression");
      const streams = isEventStream(reply);
      if (streams && !onEvents) return finish();
      const take = (piece: Buffer): void => {
        size += piece.length;
        if (size > LIMITS.bytes) {
          finish(`the reply is larger than the limit of ${formatBytes(LIMITS.bytes)}`);
          return;
        }
        pieces.push(piece);
        const wait = streams ? onEvents?.(piece) : undefined;
        if (wait !== undefined) linger ??= setTimeout(finish, wait);
      };
      take(Buffer.alloc(0));
      incoming.on("data", take).on("end", () => {
        reply.ended = true;
        finish();
      });
    });
    outgoing.end(body);
  });
}
