import { keepWorking, type Worker } from "../outbox/runner.js";
import type { Relay } from "../relay.js";
import type { Done } from "../storage/queries.js";
import type { JobKind } from "../storage/schema.js";
import { indexCards } from "./indexing.js";
import { expireCards } from "./retention.js";
import { sweep } from "./sweep.js";

const TEN_MINUTES_MS = 600_000;

/** No answer depends on these having run. */
export const WORKERS: Record<JobKind, Worker> = {
  index: { run: indexCards, batch: 250 },
  // The sender's instance has announced the card already, unless it died or lost its connection.
  wake: {
    async run({ store }, accountIds) {
      for (const id of new Set(accountIds)) store.wakeups.announce(id);
    },
    batch: 1000,
  },
  retention: { run: expireCards, everyMs: TEN_MINUTES_MS },
  sweep: { run: sweep, everyMs: TEN_MINUTES_MS },
};

export const runWorkers = (relay: Relay): Done =>
  Promise.all(
    Object.entries(WORKERS).map(([kind, worker]) => keepWorking(relay, kind as JobKind, worker)),
  );
