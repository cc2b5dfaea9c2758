import { Refusal, refusal } from "../errors.js";
import type { Person } from "../identity/callers.js";
import { RequestFailure } from "../network/client.js";
import type { Relay } from "../relay.js";
import { addChannel, type Locale, newChannel } from "./channels.js";
import { subscriptionIn } from "./push.js";
import type { Channel } from "./repository.js";
import { newSigningSecret, topicOf } from "./webhooks.js";

export const WEBHOOK_KINDS = ["ntfy", "slack", "webhook"] as const;

const ACCESS_TOKEN = /^[!-~]{1,200}$/;

function checkedUrl({ client }: Relay, given: string): URL {
  try {
    const url = client.check(given);
    url.hash = "";
    return url;
  } catch (error) {
    if (!(error instanceof RequestFailure)) throw error;
    throw new Refusal("url_refused", (t) => ({
      message: t(`network.${error.reason}`),
      next: t("notices.correct_the_url"),
    }));
  }
}

/** Gives the channel, with the signing secret of a plain webhook. */
export async function addWebhook(
  relay: Relay,
  person: Person,
  locale: Locale,
  given: { kind: string; url: string; token: string },
): Promise<Channel> {
  const kind = WEBHOOK_KINDS.find((one) => one === given.kind);
  if (!kind) throw refusal("no_service");
  const typed = given.url.trim();
  const url = checkedUrl(relay, /^[a-z]+:\/\//i.test(typed) ? typed : `https://${typed}`);
  const token = given.token.trim().replace(/^Bearer\s+/i, "");
  if (token && (kind !== "ntfy" || !ACCESS_TOKEN.test(token))) throw refusal("bad_access_token");
  if (kind === "ntfy") {
    url.pathname = url.pathname.replace(/\/$/, "");
    if (!topicOf(url)) throw refusal("no_topic");
  }
  const secret = kind === "webhook" ? newSigningSecret() : token || null;
  const channel = newChannel(person, locale, { kind, label: url.host, target: url.href, secret });
  await addChannel(relay, person, channel);
  return channel;
}

/** `label` describes the browser. */
export async function addBrowser(
  relay: Relay,
  person: Person,
  locale: Locale,
  given: { subscription: string; label: string },
): Promise<void> {
  const { endpoint, keys } = subscriptionIn(given.subscription);
  const channel = newChannel(person, locale, {
    kind: "push",
    label: given.label,
    target: checkedUrl(relay, endpoint).href,
    secret: JSON.stringify(keys),
    session_hash: person.sessionHash ?? null,
  });
  await addChannel(relay, person, channel);
}
