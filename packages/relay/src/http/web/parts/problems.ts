import { html } from "@mcp-cards/core";
import { ApiError, Refusal } from "../../../errors.js";
import { logFault } from "../../../log.js";
import { hasCode } from "../../../messages/translators.js";
import type { Page, Visit } from "../visit.js";
import { fieldFaults } from "./field-faults.js";

const STATUSES: Record<string, number> = {
  not_found: 404,
  no_page: 404,
  invitation_gone: 404,
  link_refused: 404,
  session_ended: 403,
  signed_out: 403,
  stale_card: 403,
  stale_form: 403,
  wrong_password: 403,
  internal_error: 500,
};

interface Problem {
  status: number;
  words: string;
  retryAfterSeconds?: number | undefined;
}

export function problemOf({ t }: Visit, thrown: unknown): Problem {
  const error = logFault(thrown);
  const { code, message } = error;
  const status = error instanceof ApiError ? error.statusCode : (STATUSES[code] ?? 400);
  const seconds = error instanceof ApiError ? error.retryAfterSeconds : undefined;
  if (seconds)
    return { status, words: t("problem.too_often", seconds), retryAfterSeconds: seconds };
  if (error instanceof ApiError && code === "invalid_request")
    return { status, words: fieldFaults(t, error.faults) };
  const told =
    error instanceof Refusal
      ? error.wordsIn(t)
      : hasCode("error", code)
        ? t(`error.${code}`)
        : undefined;
  return {
    status,
    words: told ? `${told.message} ${told.next}` : t("problem.unexpected", message),
  };
}

export function problemPage({ t, session }: Visit, words: string): Page {
  const title = t("problem.that_did_not_work");
  const way = session ? t("problem.go_to_your_inbox") : t("problem.go_to_the_start");
  return {
    title,
    body: html`<h1>${title}</h1><p role="alert">${words}</p><p><a class="button" href="/">${way}</a></p>`,
  };
}
