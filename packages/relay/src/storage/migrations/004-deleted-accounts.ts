import { hash } from "node:crypto";
import { cutText } from "@mcp-cards/core";
import { nameKey } from "@mcp-cards/mailbox-protocol";
import { sql } from "kysely";
import type { Db } from "../schema.js";

/** A deleted account keeps its row, and so its name. Those deleted earlier get one back. */
export async function keepDeletedAccounts(tx: Db): Promise<void> {
  await sql`alter table accounts add column deleted_at bigint`.execute(tx);
  const { rows } = await sql<{ name: string; since: number }>`
    select sender_name as name, min(sent_at) as since from cards
    where sender_id is null and sender_name is not null
    group by sender_name order by since`.execute(tx);
  for (const { name, since } of rows) {
    // The same on every upgrade, so that a database and its backups agree.
    const id = `acct_${hash("sha256", name).slice(0, 30)}`;
    const kept = await reserve(tx, id, name, since);
    await sql`update cards set sender_id = ${id}, sender_name = ${kept}
      where sender_id is null and sender_name = ${name}`.execute(tx);
  }
}

/** Gives `name`, or another if a newcomer has taken it, who must not appear as the author. */
async function reserve(tx: Db, id: string, name: string, since: number): Promise<string> {
  const now = Date.now();
  for (let tries = 0; ; tries++) {
    const tried = tries ? `${cutText(name, 60)} (deleted${tries > 1 ? ` ${tries}` : ""})` : name;
    const { numAffectedRows } = await sql`
      insert into accounts (id, name, name_key, created_at, disabled_at, deleted_at)
      values (${id}, ${tried}, ${nameKey(tried)}, ${since}, ${now}, ${now})
      on conflict (name_key) do nothing`.execute(tx);
    if (numAffectedRows) return tried;
  }
}
