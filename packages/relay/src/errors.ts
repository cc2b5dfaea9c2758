import { describeIssues, UserError } from "@mcp-cards/core";
import {
  describeError,
  type ErrorCode,
  type Explanation,
  type Fault,
  faultOf,
  hideTokens,
} from "@mcp-cards/mailbox-protocol";
import type * as z from "zod";
import type { Catalogue } from "./messages/en.js";
import { type CodesUnder, TRANSLATORS, type Translator } from "./messages/translators.js";

const MAX_DETAIL = 500;

interface Extras {
  /** Follows the usual message. */
  detail?: string;
  /** The same as `detail`, for a page to word. */
  faults?: Fault[];
  retryAfterSeconds?: number;
  cause?: unknown;
}

/** One of the protocol's errors. */
export class ApiError extends UserError {
  readonly statusCode: number;
  readonly retryAfterSeconds: number | undefined;
  readonly faults: Fault[];

  constructor(code: ErrorCode, { detail, faults = [], retryAfterSeconds, cause }: Extras = {}) {
    const { status, message, next } = describeError(code);
    super({
      code,
      message: detail ? `${message} ${hideTokens(detail).slice(0, MAX_DETAIL)}` : message,
      next: retryAfterSeconds ? `Try again in ${retryAfterSeconds} seconds.` : next,
      cause,
    });
    this.statusCode = status;
    this.retryAfterSeconds = retryAfterSeconds;
    this.faults = faults;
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
  const faults = parsed.error.issues
    .map(faultOf)
    .map((one) => (what ? { ...one, path: [what] } : one));
  throw new ApiError("invalid_request", { detail, faults });
}

/** For the person's operations, which have no API and so no entry in the protocol's errors. */
export class Refusal extends UserError {
  constructor(
    code: string,
    readonly wordsIn: (t: Translator) => Explanation,
  ) {
    super({ ...wordsIn(TRANSLATORS.en), code });
  }
}

type RefusalCode = CodesUnder<"refusal">;
type Given<Code extends RefusalCode> = Catalogue[`refusal.${Code}`] extends (
  ...given: infer Arguments
) => unknown
  ? Arguments
  : [];

export const refusal = <Code extends RefusalCode>(code: Code, ...given: Given<Code>): Refusal =>
  new Refusal(
    code,
    (t) =>
      (t as (key: string, ...rest: unknown[]) => unknown)(
        `refusal.${code}`,
        ...given,
      ) as Explanation,
  );
