import type { Relay } from "../relay.js";

/** The sender's instance has announced the card already, unless it died or lost its connection. */
export async function wakeAccounts({ store }: Relay, accountIds: string[]): Promise<void> {
  for (const id of new Set(accountIds)) store.wakeups.announce(id);
}
