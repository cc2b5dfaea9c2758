import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type JsonObject, UserError } from "@mcp-cards/core";
import {
  API_PREFIX,
  LIMITS,
  type Mailbox,
  OPERATIONS,
  type Operation,
  type OperationOptions,
  TOKEN_HEADER,
} from "@mcp-cards/mailbox-protocol";
import type * as z from "zod";
import { TRANSLATORS, type Translator } from "../messages/translators.js";
import type { Connection } from "../settings/connection.js";
import {
  failureOfNetwork,
  failureOfReply,
  PassingFailure,
  replyTooLarge,
  uncertainSend,
} from "./failures.js";

export interface ClientOptions {
  /** Words the failures. */
  t: Translator;
  timeoutMs: number;
  /** The pause before each further try. */
  backoffMs: readonly number[];
}

// Together under the 60 s that hosts give a call.
const USUAL: ClientOptions = { t: TRANSLATORS.en, timeoutMs: 12_000, backoffMs: [250, 750, 2000] };

/** A relay reached over HTTP. `connection` is asked on each call, so a bad setting fails only calls. */
export function httpMailbox(
  connection: () => Connection,
  given: Partial<ClientOptions> = {},
): Mailbox {
  const methods = Object.entries(OPERATIONS).map(([name, operation]) => [
    name,
    async (input: JsonObject, options: OperationOptions = {}) => {
      const { url, token } = connection();
      return withRetries({ url: url + API_PREFIX, token }, operation, input, options, {
        ...USUAL,
        ...given,
      });
    },
  ]);
  return Object.fromEntries(methods) as Mailbox;
}

/** An operation whose path starts at the relay's root. */
export const callRelay = <Called extends Operation>(
  connection: Connection,
  operation: Called,
  input: z.input<Called["input"]>,
  given?: Partial<ClientOptions>,
): Promise<z.output<Called["output"]>> =>
  withRetries(connection, operation, input, {}, { ...USUAL, ...given }) as Promise<
    z.output<Called["output"]>
  >;

async function withRetries(
  connection: Connection,
  operation: Operation,
  input: JsonObject,
  { signal, idempotencyKey = randomUUID() }: OperationOptions,
  { timeoutMs, backoffMs, t }: ClientOptions,
): Promise<unknown> {
  const isSend = operation === OPERATIONS.send;
  const waitUntil = Date.now() + Number(input.wait_seconds ?? 0) * 1000;
  for (let tries = 0; ; tries++) {
    // A retry waits only for what is left of the time asked for.
    const waitMs = Math.max(0, waitUntil - Date.now());
    const fields = input.wait_seconds ? { ...input, wait_seconds: waitMs / 1000 } : input;
    // Not AbortSignal.timeout: on Node 20 it can be collected unfired inside AbortSignal.any.
    const limit = new AbortController();
    const timer = setTimeout(
      () => limit.abort(new DOMException("Timed out", "TimeoutError")),
      timeoutMs + waitMs,
    );
    try {
      return await attempt(
        connection,
        operation,
        fields,
        {
          signal: signal ? AbortSignal.any([signal, limit.signal]) : limit.signal,
          ...(isSend && { idempotencyKey }),
        },
        t,
      );
    } catch (error) {
      if (signal?.aborted) throw new UserError({ code: "cancelled", ...t("error.cancelled") });
      if (!(error instanceof PassingFailure)) throw error;
      const pause = backoffMs[tries];
      if (pause === undefined) throw isSend ? uncertainSend(error, t) : error;
      await sleep(pause * (0.5 + Math.random() / 2));
    } finally {
      clearTimeout(timer);
    }
  }
}

async function attempt(
  { url: base, token }: Connection,
  { method, path, output }: Operation,
  { id, ...fields }: JsonObject,
  { signal, idempotencyKey }: OperationOptions,
  t: Translator,
): Promise<unknown> {
  const url = new URL(base + path.replace(":id", encodeURIComponent(String(id))));
  if (method === "GET") {
    for (const [name, value] of Object.entries(fields))
      if (value !== undefined) url.searchParams.set(name, String(value));
  }
  let response: Response;
  let body: unknown;
  try {
    response = await fetch(url, {
      method,
      redirect: "manual",
      signal,
      headers: {
        [TOKEN_HEADER]: token,
        accept: "application/json",
        ...(method === "POST" && { "content-type": "application/json" }),
        ...(idempotencyKey && { "idempotency-key": idempotencyKey }),
      },
      ...(method === "POST" && { body: JSON.stringify(fields) }),
    });
    body = await jsonOf(response);
  } catch (error) {
    throw failureOfNetwork(url.host, error, t);
  }
  if (body === TOO_LARGE) throw replyTooLarge(url.host, t);
  const parsed = response.ok ? output.safeParse(body) : undefined;
  if (parsed?.success) return parsed.data;
  throw failureOfReply(url.host, response, body, t);
}

const TOO_LARGE = Symbol("longer than any reply of a relay");

/** Undefined for a body that is not JSON. */
async function jsonOf(response: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > LIMITS.bodyBytes) return TOO_LARGE;
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    return undefined;
  }
}

/** For whoever must not hang on a relay that is away. */
export const BRIEF = { timeoutMs: 5000, backoffMs: [] };
