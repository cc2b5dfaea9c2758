import { setTimeout as sleep } from "node:timers/promises";
import { log, logFault } from "../log.js";
import { RequestFailure } from "../network/client.js";
import type { Relay } from "../relay.js";
import type { Done } from "../storage/queries.js";
import type { Db, JobKind } from "../storage/schema.js";
import { type Job, jobRows } from "./repository.js";

export const POLL_MS = 500;
const SMALL_BATCH = 50;
export const LEASE_MS = 15_000;
const MAX_BACKOFF_MS = 600_000;

export interface Worker {
  /** Does the jobs for these subjects. It must be safe to run twice, even at once. */
  run(relay: Relay, subjects: string[]): Promise<unknown>;
  /** How many jobs it takes at a time. */
  batch?: number;
  /** Makes it one job, which runs when an instance starts and then this often. */
  everyMs?: number;
}

/** Works until the relay stops. Each kind has its own loop, so a slow one delays no other. */
export async function runWorker(relay: Relay, kind: JobKind, worker: Worker): Promise<void> {
  const { signal } = relay.stopping;
  let isScheduled = worker.everyMs === undefined;
  for (let restMs = POLL_MS; ; ) {
    await sleep(restMs, undefined, { signal }).catch(() => {});
    if (signal.aborted) return;
    try {
      const runAt = await relay.store.read((db) => jobRows.nextRunAt(db, kind));
      // A restore empties the outbox.
      if (!isScheduled || (worker.everyMs && runAt === undefined)) await schedule(relay, kind);
      else if (runAt === undefined || runAt > Date.now()) {
        restMs = POLL_MS;
        continue;
      }
      isScheduled = true;
      const done = await runDue(relay, kind, worker);
      // Each batch costs two commits, so a trickle of jobs is left to gather for longer.
      restMs = done === worker.batch ? 0 : done > SMALL_BATCH ? POLL_MS / 10 : POLL_MS;
    } catch (error) {
      warn(kind, error);
      restMs = 10 * POLL_MS;
    }
  }
}

const schedule = ({ store }: Relay, kind: JobKind): Done =>
  store.write({ names: [kind] }, async (tx) => {
    await jobRows.deleteKind(tx, kind);
    await jobRows.insert(tx, { kind, subject: "", run_at: Date.now() });
  });

export const backoffMs = (job: Job | undefined): number =>
  Math.min(500 * 2 ** (job?.attempts ?? 1), MAX_BACKOFF_MS);

export function warn(job: JobKind, error: unknown): void {
  const { code, cause } =
    error instanceof RequestFailure ? { code: error.reason, cause: undefined } : logFault(error);
  log.warn({ job, code, cause: typeof cause === "string" ? cause : undefined }, "a job failed");
}

/** Leases one batch and runs it. If this process dies, the lease runs out and another takes over. */
export async function runDue(relay: Relay, kind: JobKind, worker: Worker): Promise<number> {
  const { store, stopping } = relay;
  const write = <T>(work: (tx: Db) => Promise<T>): Promise<T> => store.write({}, work);
  const leased = await write((tx) =>
    jobRows.lease(tx, store.dialect, kind, worker.batch ?? 1, Date.now() + LEASE_MS),
  );
  // A job that has failed before runs alone, so that it cannot fail the others again.
  const fresh = leased.filter(({ attempts }) => attempts === 1);
  const retried = leased.filter(({ attempts }) => attempts > 1).map((job) => [job]);
  const groups = fresh.length > 0 ? [fresh, ...retried] : retried;
  const renew = (): void => {
    const jobs = groups.flat();
    if (jobs.length > 0)
      write((tx) => jobRows.update(tx, jobs, { run_at: Date.now() + LEASE_MS })).catch(() => {});
  };
  const renewal = setInterval(renew, LEASE_MS / 3);
  try {
    for (let [jobs] = groups; jobs; [jobs] = groups) {
      const ending = await attempt(relay, kind, worker, jobs);
      groups.shift();
      await write(ending);
      if (stopping.signal.aborted) break;
    }
  } finally {
    clearInterval(renewal);
  }
  return leased.length;
}

/** Runs jobs, and gives the write that records how it went. */
async function attempt(
  relay: Relay,
  kind: JobKind,
  { run, everyMs }: Worker,
  jobs: Job[],
): Promise<(tx: Db) => Done> {
  try {
    await run(
      relay,
      jobs.map(({ subject }) => subject),
    );
    return (tx) =>
      everyMs
        ? jobRows.update(tx, jobs, { run_at: Date.now() + everyMs, attempts: 0 })
        : jobRows.delete(tx, jobs);
  } catch (error) {
    if (!relay.stopping.signal.aborted) warn(kind, error);
    return (tx) => jobRows.update(tx, jobs, { run_at: Date.now() + backoffMs(jobs[0]) });
  }
}
