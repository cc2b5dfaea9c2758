import { type Language, newId } from "@mcp-cards/mailbox-protocol";
import { refusal } from "../errors.js";
import { record } from "../identity/activity.js";
import { hashOf, lockOf, type Person } from "../identity/callers.js";
import { linkRows } from "../identity/repository.js";
import { requireSignedIn } from "../identity/sessions.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { deliver, type Outcome, recordOutcome } from "./delivery.js";
import { useLimits } from "./limits.js";
import { messageOf, NO_NEWS } from "./message.js";
import { remindersOf, timeZoneOf } from "./reminders.js";
import { type Channel, channelRows, reminderRows, summaryRows } from "./repository.js";
import { isVerified, scheduleRun } from "./schedule.js";

/** Browsers and webhooks. The e-mail address is beside them. */
const MAX_CHANNELS = 10;

export const CHOICES = ["on_cards", "on_drafts", "on_due", "with_titles"] as const;

/** As the person's browser tells it. */
export interface Locale {
  language: Language;
  timeZone: string;
}

export const listChannels = ({ store }: Relay, { accountId }: Person): Promise<Channel[]> =>
  store.read((db) => channelRows.of(db, [accountId]));

export async function ownChannel(db: Db, { accountId }: Person, id: string): Promise<Channel> {
  const channel = await channelRows.byId(db, id);
  if (channel?.account_id !== accountId) throw refusal("channel_gone");
  return channel;
}

/** A channel that hears of everything, and gets no card text. */
export const newChannel = (
  { accountId }: Person,
  { language, timeZone }: Locale,
  own: Pick<Channel, "kind" | "label" | "target"> & Partial<Channel>,
): Channel => ({
  id: newId("chan"),
  account_id: accountId,
  target_hash: hashOf(own.target),
  secret: null,
  session_hash: null,
  language,
  time_zone: timeZoneOf(timeZone) ?? "UTC",
  on_cards: 1,
  on_drafts: 1,
  on_due: 1,
  with_titles: 0,
  created_at: Date.now(),
  code_hash: null,
  code_expires_at: null,
  card_seq: 0,
  draft_seq: 0,
  pending: null,
  next_at: 0,
  delivered_at: null,
  failure: null,
  failure_status: null,
  failed_at: null,
  ...own,
});

/** From now on the channel hears of what arrives, and of the due dates that are still ahead. */
export async function startChannel(tx: Db, channel: Channel): Promise<void> {
  const last = await summaryRows.lastSeq(tx);
  await channelRows.update(tx, channel.id, { card_seq: last, draft_seq: last });
  const reminders = remindersOf(channel, await summaryRows.openWithDue(tx, channel.account_id));
  const ahead = reminders.filter(({ remind_at }) => remind_at > Date.now());
  await reminderRows.insert(tx, ahead);
  if (ahead.length > 0) await scheduleRun(tx, channel);
}

/** Adds a browser or a webhook. A browser that subscribes again keeps its channel. */
export async function addChannel(relay: Relay, person: Person, channel: Channel): Promise<void> {
  await useLimits(relay, { "channels of account": person.accountId });
  await relay.store.write(lockOf(person), async (tx) => {
    await requireSignedIn(tx, person);
    const others = await channelRows.of(tx, [person.accountId]);
    const same = others.find(({ target_hash }) => target_hash === channel.target_hash);
    if (same) {
      if (same.kind !== "push" || channel.kind !== "push") throw refusal("channel_exists");
      const { secret, session_hash } = channel;
      await channelRows.update(tx, same.id, { secret, session_hash });
      return;
    }
    if (others.filter(({ kind }) => kind !== "email").length >= MAX_CHANNELS)
      throw refusal("too_many_channels", MAX_CHANNELS);
    await channelRows.insert(tx, channel);
    await startChannel(tx, channel);
    await record(tx, person.accountId, "channel_added", channel.label);
  });
}

/** Moves the due dates that are still ahead to the morning in another zone. */
async function changeTimeZone(tx: Db, channel: Channel, time_zone: string): Promise<void> {
  const now = Date.now();
  const cards = await summaryRows.remindedAfter(tx, channel.id, now);
  const moved = remindersOf({ ...channel, time_zone }, cards);
  await channelRows.update(tx, channel.id, { time_zone });
  await reminderRows.deleteAfter(tx, channel.id, now);
  // None may fall to a notice that has begun, which clears those up to its own time.
  await reminderRows.insert(
    tx,
    moved.map((one) => ({ ...one, remind_at: Math.max(one.remind_at, now + 1) })),
  );
  await scheduleRun(tx, channel);
}

export const setChoices = (
  { store }: Relay,
  person: Person,
  id: string,
  chosen: string[],
  { language, timeZone }: Locale,
): Promise<void> =>
  store.write(lockOf(person), async (tx) => {
    const channel = await ownChannel(tx, person, id);
    const { label, with_titles } = channel;
    const flags = Object.fromEntries(CHOICES.map((name) => [name, Number(chosen.includes(name))]));
    await channelRows.update(tx, id, { ...flags, language });
    const zone = timeZoneOf(timeZone);
    if (zone && zone !== channel.time_zone) await changeTimeZone(tx, channel, zone);
    if (flags.with_titles !== with_titles)
      await record(tx, person.accountId, with_titles ? "titles_off" : "titles_on", label);
  });

/** Call it under the account's lock. Reset links end with the address that they went to. */
export async function dropChannel(tx: Db, channel: Channel): Promise<void> {
  const { id, kind, account_id, label } = channel;
  await channelRows.delete(tx, id);
  if (!isVerified(channel)) return;
  if (kind === "email") await linkRows.deleteMailed(tx, account_id);
  await record(tx, account_id, kind === "email" ? "email_removed" : "channel_removed", label);
}

export async function removeChannel({ store }: Relay, person: Person, id: string): Promise<void> {
  await store.write(lockOf(person), async (tx) =>
    dropChannel(tx, await ownChannel(tx, person, id)),
  );
  await store.scrub();
}

/** Sends a test at once. If it gets through, a notice that waits for a retry follows it. */
export async function testChannel(
  relay: Relay,
  person: Person,
  channel: Channel,
): Promise<Outcome> {
  await useLimits(relay, { "tests of account": person.accountId });
  const stamp = { id: newId("msg"), type: "test", createdAt: Date.now() } as const;
  const failure = await deliver(relay, channel, messageOf(relay, channel, stamp, NO_NEWS));
  await relay.store.write(lockOf(person), async (tx) => {
    await recordOutcome(tx, channel, failure);
    if (failure || !(await channelRows.byId(tx, channel.id))?.pending) return;
    await channelRows.update(tx, channel.id, { next_at: 0 });
    await scheduleRun(tx, { ...channel, next_at: 0 });
  });
  return failure;
}
