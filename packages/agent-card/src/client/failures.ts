import { UserError } from "@mcp-cards/core";
import { formatBytes } from "@mcp-cards/core/files";
import { errorCode } from "@mcp-cards/core/internal";
import { ErrorReply, LIMITS } from "@mcp-cards/mailbox-protocol";
import type { Translator } from "../messages/translators.js";

/** A failure that may pass, and after which nobody knows whether the request took effect. */
export class PassingFailure extends UserError {}

/** Only our own words are used: what answered may not be a relay, and its text is not fenced. */
export function failureOfReply(
  host: string,
  response: Response,
  body: unknown,
  t: Translator,
): UserError {
  const { status, headers } = response;
  if (status >= 300 && status < 400) {
    return new UserError({
      code: "redirect_refused",
      ...t("error.redirect_refused", host, status),
    });
  }
  const code = ErrorReply.safeParse(body).data?.error.code;
  const Failure = status >= 500 && code !== "storage_full" ? PassingFailure : UserError;
  if (code) {
    const seconds = /^\d{1,5}$/.exec(headers.get("retry-after") ?? "")?.[0];
    const wait = seconds && { next: t("error.retry_after", seconds) };
    return new Failure({ code, ...t("error.of_relay", code), ...wait });
  }
  const isPage = headers.get("content-type")?.includes("html") === true;
  return new Failure({
    code: "unexpected_reply",
    ...t("error.unexpected_reply", host, status, isPage),
  });
}

export function failureOfNetwork(host: string, error: unknown, t: Translator): UserError {
  const cause = /^\w{1,60}$/.exec(errorCode((error as Error).cause) ?? "")?.[0];
  if (cause && /CERT|SSL|TLS|SIGNATURE/.test(cause)) {
    return new UserError({
      code: "tls_failed",
      ...t("error.tls_failed", host, cause),
    });
  }
  const why = (error as Error).name === "TimeoutError" ? t("error.timed_out") : cause;
  return new PassingFailure({
    code: "relay_unreachable",
    ...t("error.relay_unreachable", host, why),
  });
}

/** A send that failed on the way may still have been stored. */
export const uncertainSend = ({ code, message, next }: UserError, t: Translator): UserError =>
  new UserError({
    code,
    ...t("error.uncertain_send", message, next),
  });

export const replyTooLarge = (host: string, t: Translator): UserError =>
  new PassingFailure({
    code: "reply_too_large",
    ...t("error.reply_too_large", host, formatBytes(LIMITS.bodyBytes)),
  });
