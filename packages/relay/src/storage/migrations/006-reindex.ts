import { sql } from "kysely";
import type { Db } from "../schema.js";

/** Cards now have other terms, and all of them. */
export async function reindex(tx: Db): Promise<void> {
  await sql`delete from card_terms`.execute(tx);
  await sql`update cards set awaits_index = 1
    where awaits_index = 0 and state in ('unread', 'read', 'resolved')`.execute(tx);
}
