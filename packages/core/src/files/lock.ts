// A lock is the folder FILE.lock with one folder in it, named for its owner. It is taken by renaming
// such a pair into place, which fails while another owner is there. It is broken by removing that
// exact owner: once its process has ended, or, if that cannot be checked from here, once it has
// stopped touching its folder. held-locks.ts says why that admits no second writer.
import {
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
  utimes,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, UserError } from "../errors.js";
import type { Awaitable } from "../tools/tool.js";
import { heldLocks } from "./held-locks.js";
import { hasEnded, isLocal, newOwnerName, parseOwner } from "./lock-owner.js";
import { realPathOf } from "./paths.js";
import { TEMPORARY_SUFFIX } from "./write.js";

const DEFAULT_TIMEOUT_MS = 15_000;
const THOROUGH_AFTER_MS = 1000;
const HEARTBEAT_MS = 1000;
const SILENCE_MS = 10_000;
const queues = new Map<string, Promise<unknown>>();
const cleanedFiles = new Set<string>();

interface LockOptions {
  /** How long to wait for one holder. */
  timeoutMs?: number;
  /** The lock stands for every file in the folder of `path`. */
  wholeFolder?: boolean;
}

/**
 * Runs `work` while no other call, in any process, holds the lock of `path`. The file's folder must
 * exist. Write with `writeFileAtomic`, which fails if the lock was lost. Not re-entrant.
 */
export async function withFileLock<T>(
  path: string,
  work: () => Awaitable<T>,
  { timeoutMs: patienceMs = DEFAULT_TIMEOUT_MS, wholeFolder = false }: LockOptions = {},
): Promise<T> {
  const file = realPathOf(path);
  const hold = async (): Promise<T> => {
    const lock = `${file}.lock`;
    const owner = await acquire(file, lock, patienceMs);
    const [guarded, own] = [wholeFolder ? dirname(file) : file, join(lock, owner)];
    const beat = (): void => utimes(own, new Date(), new Date(), () => {});
    const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
    heldLocks.set(guarded, own);
    try {
      if (!cleanedFiles.has(file)) await removeLeftovers(file);
      return await work();
    } finally {
      heldLocks.delete(guarded);
      clearInterval(heartbeat);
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
  const hasFallenSilent = heartbeatMonitor();
  for (;;) {
    const holder = holderOf(lock);
    if (holder === undefined && tryTake(file, lock, name)) return name;
    if (holder !== seen) [seen, seenSince, looked] = [holder, performance.now(), false];
    const waited = performance.now() - seenSince;
    const thorough: boolean = !looked && waited > THOROUGH_AFTER_MS;
    looked ||= thorough;
    const owner = parseOwner(holder ?? "");
    const isGone =
      owner &&
      (isLocal(owner)
        ? await hasEnded(owner, thorough)
        : hasFallenSilent(join(lock, holder ?? "")));
    if (holder && isGone && release(lock, holder)) {
      cleanedFiles.delete(file);
    } else if (waited > patienceMs) {
      throw stillLocked(file, lock, holder);
    } else {
      await sleep(1 + Math.random() * Math.min(4 + waited / 10, 50));
    }
  }
}

/** Timed on our own clock alone, since another machine's may be far off. */
function heartbeatMonitor(): (ownerFolder: string) => boolean {
  let last: string | undefined;
  let since = 0;
  return (ownerFolder) => {
    const beat = `${ownerFolder} ${statSync(ownerFolder, { throwIfNoEntry: false })?.mtimeMs}`;
    if (beat !== last) [last, since] = [beat, performance.now()];
    return performance.now() - since > SILENCE_MS;
  };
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
    const parent = statSync(dirname(file));
    for (const folder of [staged, join(staged, name)]) makeFolderLike(parent, folder);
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

/** Whoever may write beside the file must be able to clear a lock that root left in a container. */
function makeFolderLike({ mode, uid, gid }: Stats, folder: string): void {
  mkdirSync(folder);
  if (process.platform === "win32") return;
  // Not by path, which another user could have turned into a link meanwhile.
  const made = openSync(folder, constants.O_DIRECTORY | constants.O_NOFOLLOW);
  try {
    fchmodSync(made, (mode & 0o7777) | 0o700);
    if (process.getuid?.() === 0) fchownSync(made, uid, gid);
  } catch {
    // Some mounts have no modes or owners to set.
  } finally {
    closeSync(made);
  }
}

/** False if the owner's folder is still there, as when its owner has just put a file in it. */
function release(lock: string, name: string): boolean {
  try {
    rmSync(join(lock, name), { recursive: true, force: true });
  } catch (error) {
    if (errorCode(error) === "ENOTEMPTY") return false;
    throw error;
  }
  removeIfEmpty(lock);
  return true;
}

function removeIfEmpty(lock: string): void {
  try {
    rmdirSync(lock);
  } catch {
    // Someone else has taken it or removed it.
  }
}

/** Removes what killed writers of `file` left beside it. */
async function removeLeftovers(file: string): Promise<void> {
  cleanedFiles.add(file);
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
    next: owner
      ? "Try again when it has finished, or stop it."
      : `Try again. If that program is no longer running, delete ${lock}.`,
  });
}
