import { randomBytes } from "node:crypto";
import { accessSync, constants, statSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "../errors.js";
import { realPathOf } from "./paths.js";

/** What follows a file's name in the name of its temporary copy. */
export const TEMPORARY_SUFFIX = /^\.[0-9a-f]{12}\.tmp$/;
const WINDOWS_RENAME_TRIES = 20;

/**
 * Replaces a file so that a crash leaves the old content or the new, and returns once the new is
 * on disk. A link is written through, and an existing file keeps its mode unless `mode` is given.
 * Hold `withFileLock` around reading, changing and writing.
 */
export async function writeFileAtomic(
  path: string,
  content: string | Uint8Array,
  { mode }: { mode?: number } = {},
): Promise<void> {
  const target = realPathOf(path);
  const existing = statSync(target, { throwIfNoEntry: false });
  // A rename would replace a read-only file without asking.
  if (existing) accessSync(target, constants.W_OK);
  const keptMode = mode ?? (existing && existing.mode & 0o7777);
  const temporary = `${target}.${randomBytes(6).toString("hex")}.tmp`;
  try {
    const file = await open(temporary, "wx", keptMode);
    try {
      if (keptMode !== undefined) await file.chmod(keptMode);
      if (existing && process.getuid?.() === 0)
        await file.chown(existing.uid, existing.gid).catch(() => {});
      await file.writeFile(content);
      await file.sync();
    } finally {
      await file.close();
    }
    await replace(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true });
    throw Object.assign(error as Error, { path });
  }
  await syncFolder(dirname(target));
}

// On Windows a reader or a virus scanner blocks the rename for a moment.
async function replace(from: string, to: string): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      return await rename(from, to);
    } catch (error) {
      const blocked = ["EPERM", "EACCES", "EBUSY"].includes(errorCode(error) ?? "");
      if (process.platform !== "win32" || !blocked || tries === WINDOWS_RENAME_TRIES) throw error;
      await sleep(10 * tries);
    }
  }
}

// Makes the rename itself durable. Windows and some network file systems cannot sync a folder.
async function syncFolder(path: string): Promise<void> {
  if (process.platform === "win32") return;
  const folder = await open(path, "r");
  try {
    await folder.sync();
  } catch (error) {
    if (errorCode(error) !== "EINVAL" && errorCode(error) !== "ENOTSUP") throw error;
  } finally {
    await folder.close();
  }
}
