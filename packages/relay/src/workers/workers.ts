import { type LaneWorker, runLanes } from "../outbox/lanes.js";
import { runWorker, type Worker } from "../outbox/runner.js";
import type { Relay } from "../relay.js";
import type { Done } from "../storage/queries.js";
import type { JobKind } from "../storage/schema.js";
import { indexCards } from "./indexing.js";
import { NOTICE_WORKERS } from "./notices.js";
import { PEER_WORKERS } from "./peers.js";
import { expireCards } from "./retention.js";
import { sweep } from "./sweep.js";
import { wakeAccounts } from "./wakeups.js";

const TEN_MINUTES_MS = 600_000;

/** No answer depends on these having run. */
export const WORKERS: Record<JobKind, Worker | LaneWorker> = {
  ...PEER_WORKERS,
  ...NOTICE_WORKERS,
  index: { run: indexCards, batch: 250 },
  wake: { run: wakeAccounts, batch: 1000 },
  retention: { run: expireCards, everyMs: TEN_MINUTES_MS },
  sweep: { run: sweep, everyMs: TEN_MINUTES_MS },
};

export const runWorkers = (relay: Relay): Done =>
  Promise.all(
    Object.entries(WORKERS).map(([kind, worker]) =>
      "lanes" in worker
        ? runLanes(relay, kind as JobKind, worker)
        : runWorker(relay, kind as JobKind, worker),
    ),
  );
