import { type Channel, channelRows, type Reminder, reminderRows } from "../notices/repository.js";
import type { Db } from "../storage/schema.js";
import type { NoticeTables } from "../storage/tables/notices.js";
import type { Step } from "./revocations.js";
import type { Fate } from "./tables.js";

export const NOTICE_FATES = {
  notice_channels: "saved",
  notice_reminders: "saved",
  push_keys: "saved",
} as const satisfies Record<keyof NoticeTables, Fate>;

export interface NoticeStanding {
  channels: Channel[];
  reminders: Reminder[];
}

export const noticeStandingIn = async (db: Db): Promise<NoticeStanding> => ({
  channels: await channelRows.all(db),
  reminders: await reminderRows.all(db),
});

export const NOTICE_STEPS: Record<keyof NoticeTables, Step> = {
  // A channel stays as it is now, but for its place among the cards, which go back.
  async notice_channels(tx, { saved, later, known }) {
    const current = new Map(later.notices.channels.map((channel) => [channel.id, channel]));
    for (const { id, account_id, card_seq, draft_seq } of saved.notices.channels) {
      const channel = known.has(account_id) ? current.get(id) : undefined;
      if (channel) await channelRows.update(tx, id, { ...channel, card_seq, draft_seq });
      else await channelRows.delete(tx, id);
    }
  },
  // One that the later database no longer has was announced.
  async notice_reminders(tx, { saved, later }) {
    const keyOf = ({ channel_id, card_id }: Reminder): string => `${channel_id} ${card_id}`;
    const waiting = new Set(later.notices.reminders.map(keyOf));
    for (const reminder of saved.notices.reminders)
      if (!waiting.has(keyOf(reminder))) await reminderRows.delete(tx, reminder);
  },
  push_keys: null,
};
