import { record } from "../identity/activity.js";
import { TRANSLATORS } from "../messages/translators.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import type { ChannelKind } from "../storage/tables/notices.js";
import { failureOf, type SendFailure } from "./failures.js";
import type { Message } from "./message.js";
import { sendPush } from "./push.js";
import { type Channel, channelRows } from "./repository.js";
import { sendMail } from "./smtp.js";
import { sendNtfy, sendSlack, sendWebhook } from "./webhooks.js";

type Sender = (relay: Relay, channel: Channel, message: Message) => Promise<void>;

const mailNotice: Sender = (relay, { target, language }, { id, summary, lines, url }) => {
  const footer = TRANSLATORS[language]("message.footer", `${relay.origin}/notices`);
  const paragraphs = [`${summary}\n${url}`, lines.join("\n"), footer].filter(Boolean);
  return sendMail(relay, { id, to: target, subject: `${summary} · Card Relay`, paragraphs });
};

const SENDERS: Record<ChannelKind, Sender> = {
  push: sendPush,
  email: mailNotice,
  webhook: sendWebhook,
  ntfy: sendNtfy,
  slack: sendSlack,
};

/** Undefined if the message got through. */
export type Outcome = SendFailure | undefined;

export const outcomeOf = (sending: Promise<void>): Promise<Outcome> =>
  sending.then(() => undefined, failureOf);

export const deliver = (relay: Relay, channel: Channel, message: Message): Promise<Outcome> =>
  outcomeOf(SENDERS[channel.kind](relay, channel, message));

/** Call it under the account's lock. An endpoint that says it is gone hears no more. */
export async function recordOutcome(tx: Db, channel: Channel, failure: Outcome): Promise<void> {
  const { id, kind, account_id, label } = channel;
  if (!(await channelRows.byId(tx, id))) return;
  const isGone = failure?.reason === "gone";
  if (isGone && kind === "push") {
    await channelRows.delete(tx, id);
    return record(tx, account_id, "push_expired", label);
  }
  await channelRows.update(
    tx,
    id,
    failure
      ? {
          failure: failure.reason,
          failure_status: failure.status,
          failed_at: Date.now(),
          ...(isGone && { on_cards: 0, on_drafts: 0, on_due: 0 }),
        }
      : { delivered_at: Date.now() },
  );
}
