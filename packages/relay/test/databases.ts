import { afterAll } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { startCluster } from "../../../test/support/postgres.js";
import { postgresFolder } from "../../../test/support/programs.js";

let started;
afterAll(async () => (await started)?.remove());

/** The cluster of this test file, started when it is first needed. */
export function cluster() {
  // A relay must be durable even where the server is set not to wait for its log.
  started ??= startCluster(postgresFolder, "synchronous_commit=off");
  return started;
}

/** Each gives the settings of an empty database. */
export const sqlite = async () => ({ RELAY_DATA_DIR: tempFolder() });
export const postgres = async () => ({ DATABASE_URL: await (await cluster()).newDatabase() });

/** Where `world` puts a relay that names no database. */
export const usual = { database: sqlite };

export const DATABASES = [
  { name: "SQLite", empty: sqlite, isMissing: false },
  { name: "PostgreSQL", empty: postgres, isMissing: !postgresFolder },
];
