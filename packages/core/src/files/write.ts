import { randomBytes } from "node:crypto";
import {
  accessSync,
  close,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fchownSync,
  fsync,
  openSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { errorCode, UserError } from "../errors.js";
import { stagingFolderFor } from "./held-locks.js";
import { realPathOf } from "./paths.js";
import { requireFile } from "./read.js";

/** What follows a file's name in the name of its temporary copy. */
export const TEMPORARY_SUFFIX = /^\.[0-9a-f]{12}\.tmp$/;
const WINDOWS_RENAME_TRIES = 20;

// Only this step waits for the disk. The others take less time than a trip to the thread pool.
const flush = promisify(fsync);

interface WriteOptions {
  mode?: number;
  /** Runs at the last moment. It throws to keep a save by an editor, which takes no lock. */
  beforeReplace?: () => void;
}

/**
 * Replaces a file so that a crash leaves the old content or the new, and returns once the new is
 * on disk. A link is written through, and an existing file keeps its mode unless `mode` is given.
 * Hold `withFileLock` around reading, changing and writing.
 */
export async function writeFileAtomic(
  path: string,
  content: string | Uint8Array | AsyncIterable<string | Uint8Array>,
  { mode, beforeReplace }: WriteOptions = {},
): Promise<void> {
  const target = realPathOf(path);
  const existing = statSync(target, { throwIfNoEntry: false });
  // A rename would replace a device, a named pipe or a read-only file without asking.
  if (existing) {
    requireFile(existing, path);
    accessSync(target, constants.W_OK);
  }
  const keptMode = mode ?? (existing && existing.mode & 0o7777);
  const staging = stagingFolderFor(target);
  const temporaryName = `${basename(target)}.${randomBytes(6).toString("hex")}.tmp`;
  const temporary = join(staging ?? dirname(target), temporaryName);
  // Freeing a large file takes as long as writing one. While it is open, the rename does not wait for that.
  const old = existing && process.platform !== "win32" ? openSync(target, "r") : undefined;
  try {
    const file = openSync(temporary, "wx", keptMode);
    try {
      if (existing) keepOwner(file, existing);
      if (keptMode !== undefined) fchmodSync(file, keptMode);
      if (typeof content === "string" || content instanceof Uint8Array)
        writeFileSync(file, content);
      else for await (const chunk of content) writeFileSync(file, chunk);
      await flush(file);
    } finally {
      closeSync(file);
    }
    await replace(temporary, target, beforeReplace);
    await syncFolder(dirname(target));
  } catch (error) {
    rmSync(temporary, { force: true });
    if (staging && errorCode(error) === "ENOENT" && !existsSync(staging)) throw lockLost(path);
    throw Object.assign(error as Error, { path });
  } finally {
    // Not at once: the freeing would hold up the caller's next steps, such as releasing a lock.
    if (old !== undefined) setImmediate(close, old, () => {});
  }
}

const lockLost = (path: string): UserError =>
  new UserError({
    code: "lock_lost",
    message: `${path} was not changed: this program stalled, and another took over its lock.`,
    next: "Try again.",
  });

// Root, as in a container, must not take a person's file away from them.
function keepOwner(file: number, { uid, gid }: Stats): void {
  try {
    if (process.getuid?.() === 0) fchownSync(file, uid, gid);
  } catch {
    // Some mounts have no owners to set.
  }
}

// On Windows a reader or a virus scanner blocks the rename for a moment.
async function replace(from: string, to: string, before?: () => void): Promise<void> {
  for (let tries = 1; ; tries++) {
    before?.();
    try {
      return renameSync(from, to);
    } catch (error) {
      const blocked = ["EPERM", "EACCES", "EBUSY"].includes(errorCode(error) ?? "");
      if (process.platform !== "win32" || !blocked || tries === WINDOWS_RENAME_TRIES) throw error;
      await sleep(10 * tries);
    }
  }
}

// Makes the rename itself durable. Windows and some network file systems cannot sync a folder,
// and nobody can sync one that they may write to but not list.
async function syncFolder(path: string): Promise<void> {
  if (process.platform === "win32") return;
  let folder: number | undefined;
  try {
    folder = openSync(path, "r");
    await flush(folder);
  } catch (error) {
    if (!["EINVAL", "ENOTSUP", "EACCES"].includes(errorCode(error) ?? "")) throw error;
  } finally {
    if (folder !== undefined) closeSync(folder);
  }
}
