import type { LaneWorker } from "../outbox/lanes.js";
import type { Worker } from "../outbox/runner.js";
import { dispatch } from "../peers/dispatch.js";
import { forgetExpired } from "../peers/repository.js";
import type { Relay } from "../relay.js";
import type { PeerJob } from "../storage/tables/peers.js";

export const PEER_WORKERS: Record<PeerJob, Worker | LaneWorker> = {
  // A lane mostly waits, so there are enough that slow peers leave room for the others.
  peer: { run: dispatch, lanes: 200 },
  peer_sweep: {
    run: ({ store }: Relay) => store.write({ names: ["peer_sweep"] }, forgetExpired),
    everyMs: 600_000,
  },
};
