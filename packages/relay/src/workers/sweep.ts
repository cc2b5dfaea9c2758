import { deleteExpired } from "../identity/repository.js";
import { reminderRows } from "../notices/repository.js";
import { sweepOAuth } from "../oauth/connections.js";
import type { Relay } from "../relay.js";

/** Forgets the sign-ins, links and counts that have expired, and clears deleted text from the disk. */
export async function sweep(relay: Relay): Promise<void> {
  const { store } = relay;
  await sweepOAuth(relay);
  await store.write({}, (tx) => deleteExpired(tx, store.dialect));
  await store.write({}, (tx) => reminderRows.deleteOrphans(tx, store.dialect));
  await store.scrub();
}
