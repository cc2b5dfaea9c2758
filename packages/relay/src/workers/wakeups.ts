import { scheduleNotices } from "../notices/schedule.js";
import type { Relay } from "../relay.js";

/** Tells waiting agents, and people's channels, that their accounts have a new card or draft. */
export async function wakeAccounts(relay: Relay, accountIds: string[]): Promise<void> {
  const ids = [...new Set(accountIds)];
  // The sender's instance has announced the card already, unless it died or lost its connection.
  for (const id of ids) relay.store.wakeups.announce(id);
  await scheduleNotices(relay, ids);
}
