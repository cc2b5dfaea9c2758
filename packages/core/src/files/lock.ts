// A lock is the folder FILE.lock with one file in it, named for its owner. It is taken by renaming
// such a folder into place, which fails while another owner's file is there. It is broken by
// unlinking that exact file, and only once its process has ended. Locks never expire by age:
// that admits a second holder whenever the first one stalls.
import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, UserError } from "../errors.js";
import type { Awaitable } from "../tools/tool.js";
import { hasEnded, isLocal, newOwnerName, parseOwner } from "./lock-owner.js";
import { realPathOf } from "./paths.js";
import { TEMPORARY_SUFFIX } from "./write.js";

const DEFAULT_PATIENCE_MS = 15_000;
const THOROUGH_AFTER_MS = 1000;
const queues = new Map<string, Promise<unknown>>();
const swept = new Set<string>();

/**
 * Runs `work` while no other call, in any process, holds the lock of `path`. The file's folder must
 * exist. Gives up when one holder has kept the lock for `patienceMs`. Not re-entrant.
 */
export async function withFileLock<T>(
  path: string,
  work: () => Awaitable<T>,
  { patienceMs = DEFAULT_PATIENCE_MS }: { patienceMs?: number } = {},
): Promise<T> {
  const file = realPathOf(path);
  const hold = async (): Promise<T> => {
    const lock = `${file}.lock`;
    const owner = await acquire(file, lock, patienceMs);
    try {
      if (!swept.has(file)) await sweep(file);
      return await work();
    } finally {
      release(lock, owner);
    }
  };
  // Calls in this process wait in line instead of polling against each other.
  const turn = (queues.get(file) ?? Promise.resolve()).then(hold, hold);
  queues.set(file, turn);
  try {
    return await turn;
  } finally {
    if (queues.get(file) === turn) queues.delete(file);
  }
}

async function acquire(file: string, lock: string, patienceMs: number): Promise<string> {
  const name = newOwnerName();
  let seen: string | undefined;
  let seenSince = performance.now();
  let looked = false;
  for (;;) {
    const holder = holderOf(lock);
    if (holder === undefined && tryTake(file, lock, name)) return name;
    if (holder !== seen) [seen, seenSince, looked] = [holder, performance.now(), false];
    const waited = performance.now() - seenSince;
    const thorough: boolean = !looked && waited > THOROUGH_AFTER_MS;
    looked ||= thorough;
    const owner = parseOwner(holder ?? "");
    if (holder && owner && (await hasEnded(owner, thorough))) {
      release(lock, holder);
      swept.delete(file);
    } else if (waited > patienceMs) {
      throw stillLocked(file, lock, holder);
    } else {
      await sleep(1 + Math.random() * Math.min(4 + waited / 10, 50));
    }
  }
}

function holderOf(lock: string): string | undefined {
  try {
    return readdirSync(lock)[0];
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") return basename(lock);
    // Windows refuses to list a folder that is being removed.
    if (errorCode(error) === "ENOENT" || errorCode(error) === "EPERM") return undefined;
    throw error;
  }
}

function tryTake(file: string, lock: string, name: string): boolean {
  const staged = `${lock}.${name}`;
  try {
    mkdirSync(staged);
    writeFileSync(join(staged, name), "");
  } catch (error) {
    rmSync(staged, { recursive: true, force: true });
    throw Object.assign(error as Error, { path: file });
  }
  try {
    renameSync(staged, lock);
    return true;
  } catch (error) {
    rmSync(staged, { recursive: true, force: true });
    if (!["ENOTEMPTY", "EEXIST", "EPERM"].includes(errorCode(error) ?? "")) throw error;
    // Windows does not rename onto an empty folder.
    removeIfEmpty(lock);
    return false;
  }
}

function release(lock: string, name: string): void {
  rmSync(join(lock, name), { force: true });
  removeIfEmpty(lock);
}

function removeIfEmpty(lock: string): void {
  try {
    rmdirSync(lock);
  } catch {
    // Someone else has taken it or removed it.
  }
}

/** Removes what killed writers of `file` left beside it. */
async function sweep(file: string): Promise<void> {
  swept.add(file);
  const prefix = basename(file);
  for (const entry of readdirSync(dirname(file))) {
    if (!entry.startsWith(prefix)) continue;
    const suffix = entry.slice(prefix.length);
    const owner = suffix.startsWith(".lock.") && parseOwner(suffix.slice(".lock.".length));
    if (TEMPORARY_SUFFIX.test(suffix) || (owner && (await hasEnded(owner, false)))) {
      rmSync(join(dirname(file), entry), { recursive: true, force: true });
    }
  }
}

function stillLocked(file: string, lock: string, holder: string | undefined): UserError {
  const owner = parseOwner(holder ?? "");
  const where = owner && !isLocal(owner) ? ` on another machine or container (${owner.host})` : "";
  return new UserError({
    code: "file_locked",
    message: `${file} is locked by ${owner ? `process ${owner.pid}${where}` : "an unknown program"}.`,
    next: `Try again. If that program is no longer running, delete ${lock}.`,
  });
}
