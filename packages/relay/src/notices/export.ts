import type { Db } from "../storage/schema.js";
import { channelRows } from "./repository.js";
import { isVerified } from "./schedule.js";

/** An account's channels for its export, with no URL, key or token. */
export const exportedChannels = async (db: Db, accountId: string): Promise<object[]> =>
  (await channelRows.of(db, [accountId])).map((channel) => ({
    kind: channel.kind,
    label: channel.label,
    verified: isVerified(channel),
    new_cards: channel.on_cards === 1,
    held_drafts: channel.on_drafts === 1,
    due_dates: channel.on_due === 1,
    with_titles: channel.with_titles === 1,
    created_at: channel.created_at,
  }));
