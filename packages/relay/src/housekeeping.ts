import { setTimeout as sleep } from "node:timers/promises";
import { indexSome } from "./mail/search-index.js";
import { log, logFault } from "./operations/log.js";
import { expireCards } from "./operations/retention.js";
import type { Relay } from "./relay.js";

const IDLE_MS = 1000;
const SWEEP_EVERY_MS = 600_000;
// Indexing rests this many times as long as it works, so that it never crowds out requests.
const REST_FACTOR = 19;

/** Forgets what has expired. Any number of instances may do it at once. */
export function sweep({ store }: Relay): Promise<void> {
  const now = Date.now();
  return store.write(async (tx) => {
    await tx.deleteFrom("rate_windows").where("ends_at", "<", now).execute();
    await tx.deleteFrom("spent_approvals").where("keep_until", "<", now).execute();
    for (const table of ["links", "sessions", "pairings"] as const)
      await tx.deleteFrom(table).where("expires_at", "<", now).execute();
  });
}

/** Indexes and sweeps until the relay stops. No answer depends on it having run. */
export async function keepHouse(relay: Relay): Promise<void> {
  const { signal } = relay.stopping;
  let sweepAt = 0;
  for (let restMs = IDLE_MS; ; ) {
    await sleep(restMs, undefined, { signal }).catch(() => {});
    if (signal.aborted) return;
    const began = Date.now();
    try {
      // First, so that trouble with one card's index puts off no deletion.
      if (began >= sweepAt) {
        sweepAt = began + SWEEP_EVERY_MS;
        await sweep(relay);
        await expireCards(relay);
        await relay.store.scrub();
      }
      const indexingBegan = Date.now();
      const worked = await indexSome(relay.store);
      restMs = worked ? Math.max(1, Date.now() - indexingBegan) * REST_FACTOR : IDLE_MS;
    } catch (error) {
      const { code, cause } = logFault(error);
      log.warn(
        { code, cause: typeof cause === "string" ? cause : undefined },
        "housekeeping failed",
      );
      restMs = 10 * IDLE_MS;
    }
  }
}
