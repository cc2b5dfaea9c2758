import { describeIssues, UserError } from "@mcp-cards/core";
import { describeError, type ErrorCode, hideTokens } from "@mcp-cards/mailbox-protocol";
import type * as z from "zod";

const MAX_DETAIL = 500;

interface Extras {
  /** Follows the usual message. */
  detail?: string;
  retryAfterSeconds?: number;
  cause?: unknown;
}

/** One of the protocol's errors. */
export class ApiError extends UserError {
  readonly statusCode: number;
  readonly retryAfterSeconds: number | undefined;

  constructor(code: ErrorCode, { detail, retryAfterSeconds, cause }: Extras = {}) {
    const { status, message, next } = describeError(code);
    super({
      code,
      message: detail ? `${message} ${hideTokens(detail).slice(0, MAX_DETAIL)}` : message,
      next: retryAfterSeconds ? `Try again in ${retryAfterSeconds} seconds.` : next,
      cause,
    });
    this.statusCode = status;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

/** `value` as `schema` reads it. `what` names a value that has no field name of its own. */
export function parse<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  what?: string,
): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const detail = `${what ? `${what}: ` : ""}${describeIssues(parsed.error)}.`;
  throw new ApiError("invalid_request", { detail });
}

/** For the person's operations, which have no API and so no entry in the protocol's errors. */
export const refusal = (code: string, message: string, next: string): UserError =>
  new UserError({ code, message, next });

export const notFound = (what: string): UserError =>
  refusal("not_found", `You have no such ${what}.`, "Reload the list and try again.");
