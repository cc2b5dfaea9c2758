import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import type { Person } from "./callers.js";
import { type ActivityEntry, activityRows } from "./repository.js";

export const KEPT_ENTRIES = 5000;
const PAGE_SIZE = 50;

export const ACTIVITY_EVENTS = [
  "signed_in",
  "signed_in_by_link",
  "sign_in_failed",
  "signed_out",
  "password_changed",
  "account_reset",
  "account_restored",
  "exported",
  "token_created",
  "token_paired",
  "token_revoked",
  "token_marked",
  "mark_cleared",
  "setting_standard",
  "setting_confirmed",
  "setting_web",
  "address_created",
  "address_revoked",
  "address_resumed",
  "invitation_created",
  "invitation_accepted",
  "send_confirmed",
  "draft_approved",
  "draft_discarded",
  "account_disabled",
  "account_enabled",
  "account_imported",
  "account_blocked",
  "account_unblocked",
  "invitation_revoked",
  "pairing_cancelled",
] as const;
export type ActivityEvent = (typeof ACTIVITY_EVENTS)[number];

/** Call it in the write that does the thing, which must hold the account's lock. */
export async function record(
  tx: Db,
  accountId: string,
  event: ActivityEvent,
  detail = "",
): Promise<void> {
  const latest = await activityRows.latest(tx, { account_id: accountId });
  // A stranger's guesses must not push the rest out of the record.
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
