import type { Readable } from "node:stream";
import { isObject, type JsonObject, jsonFaultAt, UserError } from "@mcp-cards/core";
import { decodeText } from "@mcp-cards/core/files";
import {
  bearerToken,
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
} from "@mcp-cards/core/http";
import { IdempotencyKey, LIMITS, TOKEN_HEADER } from "@mcp-cards/mailbox-protocol";
import { ApiError, parse } from "../errors.js";
import { log, logFault } from "../log.js";

const MAX_DISCARDED_BYTES = 64 * 2 ** 20;

/** An empty header is a token that fails, so that an unset variable never sends as unverified. */
export const tokenIn = (request: FastifyRequest): string | undefined =>
  request.headers[TOKEN_HEADER]?.toString().trim() ??
  bearerToken(request) ??
  (/^Bearer/i.test(request.headers.authorization ?? "") ? "" : undefined);

export function idempotencyKeyIn({ headers }: FastifyRequest): string | undefined {
  const header = headers["idempotency-key"];
  return header === undefined ? header : parse(IdempotencyKey, header, "Idempotency-Key");
}

const invalid = (detail: string): ApiError => new ApiError("invalid_request", { detail });

/** An oversized body is read on and dropped: a sender who is cut off mid-upload sees no error. */
export function readBody(_request: FastifyRequest, body: Readable): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    const refuse = (): void => reject(new ApiError("card_too_large"));
    body
      .on("data", (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes <= LIMITS.bodyBytes) chunks.push(chunk);
        else if (bytes > MAX_DISCARDED_BYTES) refuse();
      })
      .on("end", () => (bytes > LIMITS.bodyBytes ? refuse() : resolve(Buffer.concat(chunks))))
      .on("error", () => reject(invalid("The body was cut short.")));
  });
}

/** The fields of a JSON body, saved in any encoding that `decodeText` reads. Null means absent. */
export function fieldsIn(body: unknown): JsonObject {
  if (!Buffer.isBuffer(body) || body.length === 0) return {};
  const parsed = jsonIn(body);
  if (!isObject(parsed)) throw invalid("The body must be a JSON object.");
  return Object.fromEntries(Object.entries(parsed).filter(([, value]) => value !== null));
}

function jsonIn(body: Buffer): unknown {
  let text = "";
  try {
    text = decodeText(body, "The body").text;
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof UserError) throw invalid(error.message);
    const offset = jsonFaultAt(text, error);
    throw invalid(`The body is not JSON${offset === undefined ? "" : ` (at position ${offset})`}.`);
  }
}

/** Sets up a group of routes that programs call. No cookie counts there. */
export function useJsonBodies(scope: FastifyInstance): void {
  // Every body is JSON whatever its type, since curl calls its data a form.
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser("*", readBody);
  scope.setErrorHandler(answerError);
  scope.addHook("onRequest", (_request, reply, done) => {
    reply.headers({ "cache-control": "no-store", "x-content-type-options": "nosniff" });
    done();
  });
}

/** Logs what the operator should know, and sets Retry-After. Gives what the caller may be told. */
export function reportError(thrown: unknown, reply: FastifyReply): ApiError {
  const error = apiErrorOf(thrown);
  if (error.statusCode > 500)
    log.error({ code: error.code, cause: String(error.cause) }, "storage failed");
  if (error.retryAfterSeconds) reply.header("retry-after", error.retryAfterSeconds);
  return error;
}

export function answerError(
  thrown: unknown,
  _request: FastifyRequest,
  reply: FastifyReply,
  challenge = "Bearer",
): void {
  const error = reportError(thrown, reply);
  if (error.statusCode === 401) reply.header("www-authenticate", challenge);
  reply.code(error.statusCode).send({ error: error.toJSON() });
}

/** Fastify's own answer repeats the URL, which may hold a token or a one-time link. */
export const answerBadUrl = (_error: Error, request: FastifyRequest, reply: FastifyReply): void =>
  answerError(invalid("The URL is malformed."), request, reply);

function apiErrorOf(thrown: unknown): ApiError {
  if (thrown instanceof ApiError) return thrown;
  const { statusCode = 500, message } = thrown as { statusCode?: number; message: string };
  if (statusCode < 500) return invalid(`${message}.`);
  const logged = logFault(thrown);
  return new ApiError("internal_error", { detail: /\(reference \w+\)/.exec(logged.message)?.[0] });
}
