import { UsageError } from "@mcp-cards/core";
import { sql } from "kysely";
import { createMailbox } from "./migrations/001-mailbox.js";
import { createWeb } from "./migrations/002-web.js";
import type { Flavour } from "./migrations/flavour.js";
import type { Db } from "./schema.js";

/** A migration's number is its place here. Once released, it never changes. */
const MIGRATIONS = [createMailbox, createWeb];

/** Run it inside `Store.write`, which makes it atomic and safe when several processes start. */
export async function migrate(tx: Db, flavour: Flavour): Promise<void> {
  await sql`create table if not exists migrations (number integer primary key)`.execute(tx);
  const applied = (await sql`select number from migrations`.execute(tx)).rows.length;
  if (applied > MIGRATIONS.length) {
    throw new UsageError({
      code: "database_too_new",
      message: "The database was written by a newer release of the relay.",
      next: "Upgrade the relay.",
    });
  }
  for (const [index, migration] of MIGRATIONS.entries()) {
    if (index < applied) continue;
    await migration(tx, flavour);
    await sql`insert into migrations (number) values (${index + 1})`.execute(tx);
  }
}
