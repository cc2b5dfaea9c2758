import { errorCode, UserError } from "@mcp-cards/core";
import { formatBytes } from "@mcp-cards/core/files";
import { describeError, ErrorReply, LIMITS } from "@mcp-cards/mailbox-protocol";

/** A failure that may pass, and after which nobody knows whether the request took effect. */
export class PassingFailure extends UserError {}

const CHECK_URL = "Check that AGENT_CARD_URL is the relay's own URL.";

/** Only our own words are used: what answered may not be a relay, and its text is not fenced. */
export function failureOfReply(host: string, response: Response, body: unknown): UserError {
  const { status, headers } = response;
  if (status >= 300 && status < 400) {
    return new UserError({
      code: "redirect_refused",
      message: `${host} answered with a redirect (HTTP ${status}), which is never followed.`,
      next: CHECK_URL,
    });
  }
  const code = ErrorReply.safeParse(body).data?.error.code;
  const Failure = status >= 500 && code !== "storage_full" ? PassingFailure : UserError;
  if (code) {
    const seconds = /^\d{1,5}$/.exec(headers.get("retry-after") ?? "")?.[0];
    const wait = seconds && { next: `Try again in ${seconds} seconds.` };
    return new Failure({ ...describeError(code), ...wait });
  }
  const what = headers.get("content-type")?.includes("html") ? "a web page" : "something else";
  return new Failure({
    code: "unexpected_reply",
    message: `${host} answered with ${what} (HTTP ${status}), not as a relay does.`,
    next: `${CHECK_URL} If it is, the relay may be down or behind a sign-in page.`,
  });
}

export function failureOfNetwork(host: string, error: unknown): UserError {
  const cause = /^\w{1,60}$/.exec(errorCode((error as Error).cause) ?? "")?.[0];
  if (cause && /CERT|SSL|TLS|SIGNATURE/.test(cause)) {
    return new UserError({
      code: "tls_failed",
      message: `No trusted HTTPS connection could be made to ${host} (${cause}).`,
      next: `${CHECK_URL} For a private certificate authority, name its file in NODE_EXTRA_CA_CERTS.`,
    });
  }
  const why = (error as Error).name === "TimeoutError" ? "no answer in time" : cause;
  return new PassingFailure({
    code: "relay_unreachable",
    message: `The relay at ${host} could not be reached${why ? ` (${why})` : ""}.`,
    next: "Check that it is running and that AGENT_CARD_URL is right, then try again.",
  });
}

/** A send that failed on the way may still have been stored. */
export const uncertainSend = ({ code, message, next }: UserError): UserError =>
  new UserError({
    code,
    message: `${message} The card may or may not have arrived.`,
    next: `${next} Look at the sent cards first: each call sends a new card, even with the same words.`,
  });

export const replyTooLarge = (host: string): UserError =>
  new PassingFailure({
    code: "reply_too_large",
    message: `${host} sent a reply over the limit of ${formatBytes(LIMITS.bodyBytes)}, which no relay does.`,
    next: "Check AGENT_CARD_URL.",
  });
