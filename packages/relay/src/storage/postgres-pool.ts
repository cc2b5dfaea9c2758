import type { PostgresPool, PostgresPoolClient } from "kysely";
import pg from "pg";
import { ApiError } from "../errors.js";

const MAX_CONNECTIONS = 10;
const DISK_FULL = "53100";
const NUL_IN_TEXT = "22021";
// Connections, resources, a shutdown, I/O; a standby, an idle transaction ended, a lock not granted.
const UNAVAILABLE = /^(08|53|57|58|25006|25P03|55P03|40)/;

export function connectionTo(url: string): pg.ClientConfig {
  const types = new pg.TypeOverrides();
  // Times and sequence numbers all fit a double.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  return {
    connectionString: url,
    types,
    fallback_application_name: "mcp-cards-relay",
    connectionTimeoutMillis: 10_000,
    query_timeout: 60_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
}

/** A pool that outlives a restart of the database, and whose faults are the protocol's errors. */
export function createPool(url: string): PostgresPool {
  const pool = new pg.Pool({ ...connectionTo(url), max: MAX_CONNECTIONS });
  // A lost connection fails its next query. As an unheard event it would end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  return {
    connect: () => pool.connect().then(lend, (cause) => Promise.reject(unavailable(cause))),
    end: () => pool.end(),
  };
}

const unavailable = (cause: unknown): ApiError => new ApiError("storage_unavailable", { cause });

function lend(client: pg.PoolClient): PostgresPoolClient {
  // After a timeout nobody knows what state the connection is in, so it is never used again.
  let lost: ApiError | undefined;
  async function query(text: string, parameters: unknown[]): Promise<unknown> {
    if (lost) throw lost;
    try {
      return await client.query(text, parameters);
    } catch (cause) {
      const code = cause instanceof pg.DatabaseError ? cause.code : undefined;
      if (code === DISK_FULL) throw new ApiError("storage_full", { cause });
      if (code === NUL_IN_TEXT)
        throw new ApiError("invalid_request", { detail: "A field holds a NUL character." });
      if (code && !UNAVAILABLE.test(code)) throw cause;
      lost = unavailable(cause);
      throw lost;
    }
  }
  return { query, release: () => client.release(lost !== undefined) } as PostgresPoolClient;
}
