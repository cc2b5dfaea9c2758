import type { CodesUnder } from "../messages/translators.js";
import { type FailureReason, RequestFailure } from "../network/client.js";

/** Why a message did not get through. It holds nothing that the other server wrote but a status. */
export class SendFailure extends Error {
  constructor(
    readonly reason: CodesUnder<"channel_failure"> | FailureReason,
    readonly status: number | null = null,
  ) {
    super(reason);
  }
}

/** Anything else is a fault of the relay's, and is thrown on. */
export function failureOf(error: unknown): SendFailure {
  if (error instanceof SendFailure) return error;
  if (error instanceof RequestFailure) return new SendFailure(error.reason);
  throw error;
}

export function requireAccepted(status: number): void {
  if (status >= 200 && status < 300) return;
  if (status === 410) throw new SendFailure("gone", status);
  if (status === 401 || status === 403) throw new SendFailure("not_allowed", status);
  if (status === 404) throw new SendFailure("not_found", status);
  throw new SendFailure(status === 429 || status >= 500 ? "busy" : "refused", status);
}
