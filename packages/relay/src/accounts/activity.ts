import { sql } from "kysely";
import type { Relay } from "../relay.js";
import { preparedLookup, preparedWrite } from "../storage/prepared.js";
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
  | "account_restored"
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
  | "address_resumed"
  | "invitation_created"
  | "invitation_accepted"
  | "send_confirmed"
  | "draft_approved"
  | "draft_discarded";

type Entry = Row<"activity">;

const latestEntry = preparedLookup((db, { account_id }: Pick<Entry, "account_id">) =>
  db
    .selectFrom("activity")
    .select(["number", "event"])
    .where("account_id", "=", account_id)
    .orderBy("number", "desc")
    .limit(sql.lit(1)),
);

const insertEntry = preparedWrite((tx, { account_id, number, event, detail, created_at }: Entry) =>
  tx.insertInto("activity").values({ account_id, number, event, detail, created_at }),
);

const dropUpTo = preparedWrite((tx, { account_id, number }: Pick<Entry, "account_id" | "number">) =>
  tx.deleteFrom("activity").where("account_id", "=", account_id).where("number", "<=", number),
);

/** Call it in the write that does the thing, so that neither happens without the other. */
export async function record(
  tx: Db,
  accountId: string,
  event: ActivityEvent,
  detail = "",
): Promise<void> {
  const latest = await latestEntry(tx, { account_id: accountId });
  // A stranger's guesses must not push the rest out of the record.
  if (event === "sign_in_failed" && latest?.event === event) return;
  const number = (latest?.number ?? 0) + 1;
  await insertEntry(tx, { account_id: accountId, number, event, detail, created_at: Date.now() });
  if (number > KEPT_ENTRIES)
    await dropUpTo(tx, { account_id: accountId, number: number - KEPT_ENTRIES });
}

export function entriesOf(
  db: Db,
  accountId: string,
  before?: number,
  limit = KEPT_ENTRIES,
): Promise<Entry[]> {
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
): Promise<{ entries: Entry[]; cursor: string | undefined }> {
  const found = await store.read((db) => entriesOf(db, accountId, before, PAGE_SIZE + 1));
  const entries = found.slice(0, PAGE_SIZE);
  return { entries, cursor: found.length > PAGE_SIZE ? String(entries.at(-1)?.number) : undefined };
}
