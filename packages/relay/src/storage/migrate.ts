import { UsageError } from "@mcp-cards/core";
import { sql } from "kysely";
import { createMailbox } from "./migrations/001-mailbox.js";
import { createWeb } from "./migrations/002-web.js";
import { queueCardsInOrder } from "./migrations/003-index-queue.js";
import { keepDeletedAccounts } from "./migrations/004-deleted-accounts.js";
import { addPausedAddresses } from "./migrations/005-paused-addresses.js";
import { reindex } from "./migrations/006-reindex.js";
import { endSetupLinks } from "./migrations/007-setup-links.js";
import type { Flavour } from "./migrations/flavour.js";
import type { Db } from "./schema.js";

/** A migration's number is its place here. Once released, it never changes. */
const MIGRATIONS = [
  createMailbox,
  createWeb,
  queueCardsInOrder,
  keepDeletedAccounts,
  addPausedAddresses,
  reindex,
  endSetupLinks,
];

/** Run it inside `Store.write`, which makes it atomic and safe when several processes start. */
export async function migrate(tx: Db, flavour: Flavour, upTo = SCHEMA): Promise<void> {
  await sql`create table if not exists migrations (number integer primary key)`.execute(tx);
  const applied = await schemaOf(tx);
  for (const [index, migration] of MIGRATIONS.slice(0, upTo).entries()) {
    if (index < applied) continue;
    await migration(tx, flavour);
    await sql`insert into migrations (number) values (${index + 1})`.execute(tx);
  }
}

/** How many migrations this release has. */
export const SCHEMA = MIGRATIONS.length;

/** How many the database has had. One that had more than this release knows is refused. */
export async function schemaOf(db: Db): Promise<number> {
  const applied = (await sql`select number from migrations`.execute(db)).rows.length;
  if (applied <= SCHEMA) return applied;
  throw new UsageError({
    code: "database_too_new",
    message: "The database was written by a newer release of the relay.",
    next: "Upgrade the relay.",
  });
}
