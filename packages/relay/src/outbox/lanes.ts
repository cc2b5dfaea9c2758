import { setTimeout as sleep } from "node:timers/promises";
import type { Relay } from "../relay.js";
import type { Db, JobKind } from "../storage/schema.js";
import { type Job, jobRows } from "./repository.js";
import { backoffMs, LEASE_MS, POLL_MS, warn } from "./runner.js";

/** For work that waits on other servers. Each subject, such as one peer, runs and backs off alone. */
export interface LaneWorker {
  /**
   * Does what is pending for the subject, and may give the time at which to run again. To throw is
   * to be retried with backoff; `attempts` counts the runs since the last good one, this included.
   * One instance runs a subject at a time, but a run that was killed is repeated.
   */
  run(relay: Relay, subject: string, attempts: number): Promise<number | undefined>;
  /** How many subjects one instance runs at once. */
  lanes: number;
}

/** Has the subject run at `runAt`. Call it in the write that makes the work. */
export const enqueue = (
  tx: Db,
  kind: JobKind,
  subject: string,
  runAt = Date.now(),
): Promise<unknown> => jobRows.insert(tx, { kind, subject, run_at: runAt });

/** Works until the relay stops. */
export async function runLanes(relay: Relay, kind: JobKind, worker: LaneWorker): Promise<void> {
  const { store, stopping } = relay;
  const running = new Map<string, Promise<unknown>>();
  for (let restMs = POLL_MS; ; ) {
    await sleep(restMs, undefined, { signal: stopping.signal }).catch(() => {});
    if (stopping.signal.aborted) break;
    try {
      const free = worker.lanes - running.size;
      const subjects = await store.read(async (db) =>
        ((await jobRows.nextRunAt(db, kind)) ?? Infinity) <= Date.now()
          ? jobRows.readySubjects(db, kind, free)
          : [],
      );
      for (const subject of subjects.filter((one) => !running.has(one))) {
        const run = runSubject(relay, kind, worker, subject).catch((error) => warn(kind, error));
        running.set(
          subject,
          run.finally(() => running.delete(subject)),
        );
      }
      restMs = subjects.length > 0 ? POLL_MS / 10 : POLL_MS;
    } catch (error) {
      warn(kind, error);
      restMs = 10 * POLL_MS;
    }
  }
  await Promise.all(running.values());
}

/** Runs a subject once, unless it is not due or another instance has it. */
export async function runSubject(
  relay: Relay,
  kind: JobKind,
  worker: LaneWorker,
  subject: string,
): Promise<void> {
  const write = <T>(work: (tx: Db) => Promise<T>): Promise<T> =>
    relay.store.write({ names: [`${kind}:${subject}`] }, work);
  const job = await write(
    async (tx): Promise<Job | undefined> =>
      (await jobRows.readySubjects(tx, kind, 1, subject)).length > 0
        ? jobRows.leaseSubject(tx, kind, subject, Date.now() + LEASE_MS)
        : undefined,
  );
  if (!job) return;
  const postpone = (ms: number): Promise<unknown> =>
    write((tx) => jobRows.update(tx, [job], { run_at: Date.now() + ms }));
  const renewal = setInterval(() => postpone(LEASE_MS).catch(() => {}), LEASE_MS / 3);
  try {
    const again = await worker
      .run(relay, subject, job.attempts)
      .finally(() => clearInterval(renewal));
    await write(async (tx) => {
      await jobRows.delete(tx, [job]);
      if (again !== undefined && !(await jobRows.hasJobBy(tx, kind, subject, again)))
        await enqueue(tx, kind, subject, again);
    });
  } catch (error) {
    const isStopping = relay.stopping.signal.aborted;
    if (!isStopping) warn(kind, error);
    await postpone(isStopping ? 0 : backoffMs(job));
  }
}
