import { type Channel, channelRows, type Reminder, reminderRows } from "../notices/repository.js";
import type { Db } from "../storage/schema.js";
import type { NoticeTables } from "../storage/tables/notices.js";
import type { Step } from "./revocations.js";
import type { BackupPolicy } from "./tables.js";

export const NOTICE_POLICIES = {
  notice_channels: "saved",
  notice_reminders: "saved",
  push_keys: "saved",
} as const satisfies Record<keyof NoticeTables, BackupPolicy>;

export interface NoticeSnapshot {
  channels: Channel[];
  reminders: Reminder[];
}

export const noticeSnapshotOf = async (db: Db): Promise<NoticeSnapshot> => ({
  channels: await channelRows.all(db),
  reminders: await reminderRows.all(db),
});

// A channel stays as it is now, so it does not repeat what it has announced since the backup.
export const NOTICE_STEPS: Record<keyof NoticeTables, Step> = {
  async notice_channels(tx, { saved, later, known }) {
    const current = new Map(later.notices.channels.map((channel) => [channel.id, channel]));
    for (const { id, account_id } of saved.notices.channels) {
      await channelRows.delete(tx, id);
      const channel = known.has(account_id) && current.get(id);
      if (channel) await channelRows.insert(tx, channel);
    }
  },
  // The backup's rows were deleted with their channels.
  async notice_reminders(tx, { later }) {
    const kept = new Set((await channelRows.all(tx)).map(({ id }) => id));
    const waiting = later.notices.reminders.filter(({ channel_id }) => kept.has(channel_id));
    await reminderRows.insert(tx, waiting);
  },
  push_keys: null,
};
