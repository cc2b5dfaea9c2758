import { randomUUID } from "node:crypto";
import { type HtmlValue, html } from "@mcp-cards/core";
import { isSameSecret } from "@mcp-cards/core/http";
import { hashOf } from "../../identity/callers.js";
import { actOnce, type FormKey, type FormResult, formResult } from "../../identity/form-results.js";
import { pathWith } from "./paths.js";
import type { Redirect, Visit } from "./visit.js";

// Within this, a repeat is a double click, and is answered as the first was.
const DOUBLE_CLICK_MS = 10_000;
const SHOWN_FOR_MS = 15 * 60_000;

/** Equal for two posts of one form with the same values. A post with no `once` field is unique. */
function keyOf({ field, fieldNames }: Visit, url: string): FormKey {
  const values = fieldNames.toSorted().map((name) => [name, field(name)]);
  return {
    ticket: hashOf(JSON.stringify([url, field("once") || randomUUID(), values])),
    csrf: field("csrf"),
  };
}

function answerOf(
  { ticket }: FormKey,
  { result, ageMs, isSuperseded }: FormResult<Redirect>,
): Redirect {
  if (result.shown) return { to: pathWith(result.to, { shown: ticket }) };
  const isOld = isSuperseded || ageMs > DOUBLE_CLICK_MS;
  return isOld && result.notice
    ? { to: result.to, secret: result.secret, notice: "repeated" }
    : result;
}

export async function postOnce(
  visit: Visit,
  url: string,
  act: () => Promise<Redirect>,
): Promise<Redirect> {
  const key = keyOf(visit, url);
  return answerOf(key, await actOnce(visit.relay, key, visit.session?.person.accountId, act));
}

/**
 * The first answer to a form that itself ended or replaced this browser's sign-in, and so cannot pass
 * the usual checks again. `secret` is the session cookie, which is from just before or just after.
 */
export async function earlierAnswer(
  visit: Visit,
  url: string,
  secret: string,
): Promise<Redirect | undefined> {
  if (!visit.field("once")) return undefined;
  const key = keyOf(visit, url);
  const earlier = await formResult<Redirect>(visit.relay, key);
  const next = earlier?.result.secret;
  return next && (isSameSecret(key.csrf, visit.csrf) || isSameSecret(secret, next))
    ? answerOf(key, earlier)
    : undefined;
}

/** The secrets that this browser's form just created, so that a reload or Back shows them again. */
export async function shownIn(
  { relay, field, csrf }: Visit,
  page: string,
): Promise<Record<string, string> | undefined> {
  if (!field("shown")) return undefined;
  const earlier = await formResult<Redirect>(relay, { ticket: field("shown"), csrf });
  return earlier?.result.to === page && earlier.ageMs < SHOWN_FOR_MS
    ? earlier.result.shown
    : undefined;
}

/** For a link to a secret that `shownIn` no longer gives, or that no longer works. */
export const noLongerShown = ({ field, t }: Visit): HtmlValue =>
  field("shown") && html`<p class="note">${t("common.no_longer_shown")}</p>`;
