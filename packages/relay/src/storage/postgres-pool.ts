import type { PostgresPool, PostgresPoolClient } from "kysely";
import pg from "pg";
import { ApiError } from "../errors.js";

const MAX_CONNECTIONS = 10;
const DISK_FULL = "53100";
const NUL_IN_TEXT = "22021";
// The SQLSTATEs of an outage: connection, resources, shutdown, I/O, a read-only standby, an idle
// transaction that was ended, a lock that was not granted, and a rolled-back transaction.
const UNAVAILABLE = /^(08|53|57|58|25006|25P03|55P03|40)/;

// At its usual costs the planner answers "one account's newest cards" by walking everyone's in
// order, which is slow when that account's lie deep. With cheap pages it counts rows instead.
// The join limit keeps it from trying every order of a long search's terms.
const PLANNER = `set seq_page_cost = 0.05; set random_page_cost = 0.05;
  set enable_mergejoin = off; set join_collapse_limit = 4; set jit = off`;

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
  const prepared = new WeakSet<pg.PoolClient>();
  return {
    async connect() {
      const client = await pool.connect().catch((cause) => Promise.reject(unavailable(cause)));
      if (prepared.has(client)) return lend(client);
      await client.query(PLANNER).catch((cause) => {
        client.release(true);
        throw unavailable(cause);
      });
      prepared.add(client);
      return lend(client);
    },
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
