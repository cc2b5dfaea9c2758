import { sql } from "kysely";
import type { Db } from "../schema.js";

export async function addPausedAddresses(tx: Db): Promise<void> {
  await sql`alter table addresses add column paused_at bigint`.execute(tx);
}
