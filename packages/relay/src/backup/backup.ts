import { existsSync, lstatSync } from "node:fs";
import { pipeline } from "node:stream";
import { createGzip } from "node:zlib";
import { UserError } from "@mcp-cards/core";
import { writeFileAtomic } from "@mcp-cards/core/files";
import type { Settings } from "../settings.js";
import { schemaOf } from "../storage/migrate.js";
import { openStore, sqlitePath } from "../storage/open.js";
import { FORMAT, type Summary } from "./format.js";
import { cardsAmong, tablesThatAre } from "./tables.js";

const CHUNK_CHARACTERS = 65_536;

/** Writes one instant of the database to a new file. It holds up no running relay. */
export async function backUp(settings: Settings, file: string): Promise<Summary> {
  // A link counts, even if nothing is where it leads.
  if (lstatSync(file, { throwIfNoEntry: false })) {
    const next = "Choose a new name: a backup never replaces a file.";
    throw new UserError({ code: "file_exists", message: `${file} already exists.`, next });
  }
  if (!settings.databaseUrl && !existsSync(sqlitePath(settings))) throw noRelay(settings);
  const store = await openStore(settings, { skipMigrations: true });
  const counts: Record<string, number> = {};
  let deletedAccounts = 0;
  const createdAt = new Date().toISOString();
  const source = settings.databaseUrl ? "postgres" : "sqlite";
  try {
    await store.snapshot(async (db, rowsOf) => {
      const present = await store.tableNames(db);
      if (!present.includes("migrations")) throw noRelay(settings);
      const schema = await schemaOf(db);
      async function* values(): AsyncGenerator<unknown> {
        yield { format: FORMAT, schema, created_at: createdAt, source };
        for (const table of tablesThatAre("saved", present)) {
          let count = 0;
          for await (const row of rowsOf(table)) {
            if (count++ === 0) yield { table, columns: Object.keys(row) };
            if (table === "accounts" && row.deleted_at) deletedAccounts++;
            yield Object.values(row);
          }
          counts[table] = count;
        }
        yield { end: Object.values(counts).reduce((sum, count) => sum + count, 0), rows: counts };
      }
      await writeGzipped(file, chunksOf(values()));
    });
  } finally {
    await store.close();
  }
  return {
    file,
    createdAt,
    accounts: (counts.accounts ?? 0) - deletedAccounts,
    cards: cardsAmong(counts),
  };
}

// A job that lacks the relay's settings must fail, not pile up empty backups.
const noRelay = (settings: Settings): UserError =>
  new UserError({
    code: "nothing_to_back_up",
    message: `No relay has used ${settings.databaseUrl ? "the database in DATABASE_URL" : settings.dataDir}.`,
    next: "Give this command the relay's own RELAY_DATA_DIR or DATABASE_URL.",
  });

async function* chunksOf(values: AsyncIterable<unknown>): AsyncGenerator<string> {
  let chunk = "";
  for await (const value of values) {
    chunk += `${JSON.stringify(value)}\n`;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

async function writeGzipped(file: string, chunks: AsyncGenerator<string>): Promise<void> {
  // A failure of `chunks` reaches whoever reads this stream.
  const gzipped = pipeline(chunks, createGzip(), () => {});
  try {
    await writeFileAtomic(file, gzipped, { mode: 0o600 });
  } finally {
    gzipped.destroy();
    // Ends the table's reader, which would otherwise keep the database from closing.
    await chunks.return(undefined);
  }
}
