import type { CodesUnder } from "../messages/translators.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import type { Person } from "./callers.js";
import { type ActivityEntry, activityRows } from "./repository.js";

export const KEPT_ENTRIES = 5000;
const PAGE_SIZE = 50;

export type ActivityEvent = CodesUnder<"event">;

/** Call it in the write that does the thing, which must hold the account's lock. */
export async function record(
  tx: Db,
  accountId: string,
  event: ActivityEvent,
  detail = "",
): Promise<void> {
  const latest = await activityRows.latest(tx, { account_id: accountId });
  // A stranger's guesses must not push the rest out of the activity log.
  if (event === "sign_in_failed" && latest?.event === event) return;
  const number = (latest?.number ?? 0) + 1;
  await activityRows.insert(tx, {
    account_id: accountId,
    number,
    event,
    detail,
    created_at: Date.now(),
  });
  if (number > KEPT_ENTRIES)
    await activityRows.deleteUpTo(tx, { account_id: accountId, number: number - KEPT_ENTRIES });
}

/** Newest first. */
export async function listActivity(
  { store }: Relay,
  { accountId }: Person,
  before?: number,
): Promise<{ entries: ActivityEntry[]; cursor: string | undefined }> {
  const found = await store.read((db) => activityRows.of(db, accountId, PAGE_SIZE + 1, before));
  const entries = found.slice(0, PAGE_SIZE);
  return { entries, cursor: found.length > PAGE_SIZE ? String(entries.at(-1)?.number) : undefined };
}
