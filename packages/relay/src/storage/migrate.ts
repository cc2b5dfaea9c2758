import { UsageError } from "@mcp-cards/core";
import { sql } from "kysely";
import { createMailbox } from "./migrations/001-mailbox.js";
import { createWeb } from "./migrations/002-web.js";
import { queueCardsInOrder } from "./migrations/003-index-queue.js";
import { keepDeletedAccounts } from "./migrations/004-deleted-accounts.js";
import { createGrants } from "./migrations/005-grants.js";
import { splitCards } from "./migrations/006-envelopes.js";
import { createOutbox } from "./migrations/007-outbox.js";
import { createPeers } from "./migrations/008-peers.js";
import { createNotices } from "./migrations/009-notices.js";
import { createOAuth } from "./migrations/010-oauth.js";
import type { Dialect } from "./migrations/dialect.js";
import type { Db } from "./schema.js";
import type { Store } from "./store.js";

/** A migration's number is its place here. Once released, it never changes. */
const MIGRATIONS = [
  createMailbox,
  createWeb,
  queueCardsInOrder,
  keepDeletedAccounts,
  createGrants,
  splitCards,
  createOutbox,
  createPeers,
  createNotices,
  createOAuth,
];

/** Takes the lock on everything only if there is something to do. */
export async function migrateIfNeeded(store: Store): Promise<void> {
  const isCurrent = await store.read(
    async (db) =>
      (await store.tableNames(db)).includes("migrations") && (await schemaOf(db)) === SCHEMA,
  );
  if (!isCurrent) await store.write("everything", (tx) => migrate(tx, store.dialect));
}

/** Run it in a write that locks everything, which makes it atomic and safe when several processes start. */
export async function migrate(tx: Db, dialect: Dialect, upTo = SCHEMA): Promise<void> {
  await sql`create table if not exists migrations (number integer primary key)`.execute(tx);
  const applied = await schemaOf(tx);
  for (const [index, migration] of MIGRATIONS.slice(0, upTo).entries()) {
    if (index < applied) continue;
    await migration(tx, dialect);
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
