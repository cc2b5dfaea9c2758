import { join } from "node:path";
import type { Settings } from "../settings.js";
import type { OpenOptions, Store } from "./store.js";

export const sqlitePath = ({ dataDir }: Settings): string => join(dataDir, "relay.db");

/** Loads only the driver that the settings call for. */
export async function openStore(settings: Settings, options?: OpenOptions): Promise<Store> {
  if (settings.databaseUrl) {
    const { openPostgres } = await import("./postgres.js");
    return openPostgres(settings.databaseUrl, options);
  }
  const { openSqlite } = await import("./sqlite.js");
  return openSqlite(sqlitePath(settings), options);
}
