import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import pg from "pg";
import { log } from "../log.js";
import { connectionTo } from "./postgres-pool.js";
import type { Db } from "./schema.js";
import { localWakeups, type Wakeups } from "./wakeups.js";

const CHANNEL = "relay_mail";
const RECONNECT_MS = 500;

/** Wake-ups that reach every instance, through LISTEN and NOTIFY. */
export function postgresWakeups(url: string, db: Db): Wakeups & { close(): Promise<void> } {
  const local = localWakeups();
  const closing = new AbortController();
  const unsent = new Set<string>();
  let sending: Promise<void> | undefined;
  let hearing: Promise<void> | undefined;

  // One statement at a time, for every inbox that changed since the last.
  async function send(): Promise<void> {
    while (unsent.size > 0) {
      const accounts = [...unsent];
      unsent.clear();
      await sql`select pg_notify(${CHANNEL}, id) from unnest(${accounts}::text[]) as id`
        .execute(db)
        .catch(() => {});
    }
    sending = undefined;
  }

  async function hearUntilCut(signal: AbortSignal): Promise<void> {
    const client = new pg.Client(connectionTo(url));
    let stop = (): void => {};
    const ended = new Promise<void>((resolve) => {
      stop = resolve;
    });
    signal.addEventListener("abort", stop);
    client.on("error", stop).on("end", stop);
    client.on("notification", ({ payload = "" }) => local.announce(payload));
    try {
      await client.connect();
      await client.query(`listen ${CHANNEL}`);
      // Whatever was announced until now went unheard.
      local.announceToAll();
      await ended;
      if (!signal.aborted) log.warn("lost the connection for wake-ups");
    } finally {
      signal.removeEventListener("abort", stop);
      await client.end();
    }
  }

  async function hear(): Promise<void> {
    const { signal } = closing;
    while (!signal.aborted) {
      // Requests report that the database is down. This only has to try again.
      await hearUntilCut(signal).catch(() => {});
      await sleep(RECONNECT_MS, undefined, { signal }).catch(() => {});
    }
  }

  return {
    announce(accountId) {
      local.announce(accountId);
      unsent.add(accountId);
      sending ??= send();
    },
    listen(accountId, wake) {
      hearing ??= hear();
      return local.listen(accountId, wake);
    },
    async close() {
      closing.abort();
      await Promise.all([sending, hearing]);
    },
  };
}
