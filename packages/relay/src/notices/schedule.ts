import { enqueue } from "../outbox/lanes.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { type Channel, channelRows, isRunWaiting, summaryRows } from "./repository.js";

export const isVerified = ({ code_hash }: Channel): boolean => code_hash === null;

/** Has the channel look for news as soon as it may send again. */
export async function scheduleRun(tx: Db, { id, kind, next_at }: Channel): Promise<void> {
  const job = kind === "email" ? "notice_mail" : "notice";
  const runAt = Math.max(Date.now(), next_at);
  if (!(await isRunWaiting(tx, job, id, runAt))) await enqueue(tx, job, id, runAt);
}

/** For accounts that have a new card or draft. Those without a channel cost no write. */
export async function scheduleNotices({ store }: Relay, accountIds: string[]): Promise<void> {
  const channels = (await store.read((db) => channelRows.of(db, accountIds))).filter(isVerified);
  if (channels.length === 0) return;
  await store.write({}, async (tx) => {
    for (const channel of channels) await scheduleRun(tx, channel);
  });
}

/** A restore empties the outbox, and numbers new cards from the last one that still exists. */
export async function resumeNotices(tx: Db): Promise<void> {
  const last = await summaryRows.lastSeq(tx);
  for (const channel of await channelRows.all(tx)) {
    await channelRows.update(tx, channel.id, {
      card_seq: Math.min(channel.card_seq, last),
      draft_seq: Math.min(channel.draft_seq, last),
    });
    await scheduleRun(tx, channel);
  }
}
