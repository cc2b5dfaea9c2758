import type { Relay } from "../relay.js";
import type { Db, Row } from "../storage/schema.js";
import type { Person } from "./callers.js";

const KEPT_ENTRIES = 5000;
const PAGE_SIZE = 50;

export type ActivityEvent =
  | "signed_in"
  | "signed_in_by_link"
  | "sign_in_failed"
  | "signed_out"
  | "password_changed"
  | "account_reset"
  | "exported"
  | "token_created"
  | "token_paired"
  | "token_revoked"
  | "token_marked"
  | "mark_cleared"
  | "setting_standard"
  | "setting_confirmed"
  | "setting_web"
  | "address_created"
  | "address_revoked"
  | "invitation_created"
  | "invitation_accepted"
  | "send_confirmed"
  | "draft_approved"
  | "draft_discarded";

/** Call it in the write that does the thing, so that neither happens without the other. */
export async function record(
  tx: Db,
  accountId: string,
  event: ActivityEvent,
  detail = "",
): Promise<void> {
  const [latest] = await entriesOf(tx, accountId, undefined, 1);
  // A stranger's guesses must not push the rest out of the record.
  if (event === "sign_in_failed" && latest?.event === event) return;
  const number = (latest?.number ?? 0) + 1;
  await tx
    .insertInto("activity")
    .values({ account_id: accountId, number, event, detail, created_at: Date.now() })
    .execute();
  await tx
    .deleteFrom("activity")
    .where("account_id", "=", accountId)
    .where("number", "<=", number - KEPT_ENTRIES)
    .execute();
}

export function entriesOf(
  db: Db,
  accountId: string,
  before?: number,
  limit = KEPT_ENTRIES,
): Promise<Row<"activity">[]> {
  const entries = db
    .selectFrom("activity")
    .selectAll()
    .where("account_id", "=", accountId)
    .orderBy("number", "desc")
    .limit(limit);
  return (before ? entries.where("number", "<", before) : entries).execute();
}

/** Newest first. */
export async function listActivity(
  { store }: Relay,
  { accountId }: Person,
  before?: number,
): Promise<{ entries: Row<"activity">[]; cursor: string | undefined }> {
  const found = await store.read((db) => entriesOf(db, accountId, before, PAGE_SIZE + 1));
  const entries = found.slice(0, PAGE_SIZE);
  return { entries, cursor: found.length > PAGE_SIZE ? String(entries.at(-1)?.number) : undefined };
}
