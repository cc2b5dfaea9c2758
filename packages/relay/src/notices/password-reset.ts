import { newId } from "@mcp-cards/mailbox-protocol";
import { refusal } from "../errors.js";
import { activeName } from "../identity/accounts.js";
import { record } from "../identity/activity.js";
import { insertLink } from "../identity/links.js";
import type { Source } from "../identity/networks.js";
import { activityRows } from "../identity/repository.js";
import { TRANSLATORS } from "../messages/translators.js";
import { enqueue } from "../outbox/lanes.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { outcomeOf, recordOutcome } from "./delivery.js";
import { addressHash, emailIn, requireMail } from "./email-address.js";
import { useLimits } from "./limits.js";
import { type Channel, channelRows } from "./repository.js";
import { sendMail } from "./smtp.js";

// As long as the limit's window, so that a stranger who uses the limit up leaves the owner a link.
const LINK_LIFETIME_MS = 3_600_000;
const MAX_TRIES = 8;

/** Does the very same for any address, so neither its answer nor its time tells who has an account. */
export async function askForReset(relay: Relay, typed: string, source: Source): Promise<void> {
  requireMail(relay);
  const hash = addressHash(emailIn(typed));
  await useLimits(relay, { "resets from network": source.network, "resets to address": hash });
  await relay.store.write({}, (tx) => enqueue(tx, "reset_mail", hash));
}

/** Mails a sign-in link for each account that has verified the address. */
export async function mailResets(relay: Relay, hash: string, attempts: number): Promise<undefined> {
  const { store } = relay;
  for (const channel of await store.read((db) => channelRows.verifiedAt(db, hash))) {
    const lock = { accounts: [channel.account_id] };
    const link = await store.write(lock, (tx) => insertResetLink(relay, tx, channel));
    if (!link) continue;
    const t = TRANSLATORS[channel.language];
    const mail = {
      id: newId("msg"),
      to: channel.target,
      subject: t("message.reset_subject"),
      paragraphs: t("message.reset", link.name, link.url),
    };
    const failure = await outcomeOf(sendMail(relay, mail));
    await store.write(lock, (tx) => recordOutcome(tx, channel, failure));
    // To throw is to be tried again. The log has the reason already.
    if (failure && attempts < MAX_TRIES) throw refusal("mail_not_sent");
  }
}

async function insertResetLink(
  relay: Relay,
  tx: Db,
  { id, account_id, label }: Channel,
): Promise<{ name: string; url: string } | undefined> {
  const name = await activeName(tx, account_id);
  if (!name || !(await channelRows.byId(tx, id))) return undefined;
  // A stranger's requests must not push the rest out of the activity log.
  if ((await activityRows.latest(tx, { account_id }))?.event !== "reset_asked")
    await record(tx, account_id, "reset_asked", label);
  const terms = { label: "mailed", expires_at: Date.now() + LINK_LIFETIME_MS };
  return { name, url: await insertLink(relay, tx, "sign-in", account_id, terms) };
}
