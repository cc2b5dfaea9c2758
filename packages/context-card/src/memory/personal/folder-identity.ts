// What tells one folder from another, whatever its path. None of it can arrive with a clone.
import { randomUUID } from "node:crypto";
import { lstatSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { readText } from "@mcp-cards/core/files";
import { realPathOf } from "@mcp-cards/core/internal";

const MARK_FILE = "context-card-id";

export interface FolderIdentity {
  path: string;
  device: string;
  /** The folder's inode and time of creation: a move within a disk keeps it, and a copy does not. */
  stamp: string;
  /** In milliseconds since 1970, or 0 where the disk does not say. */
  born: number;
  /** A random id in the folder's own `.git`, which goes with it to another disk. */
  mark: string | undefined;
}

export function identify(path: string): FolderIdentity | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  if (!stats) return undefined;
  const { dev, ino, birthtimeNs, birthtimeMs } = stats;
  // Device numbers can change at a restart, so they count only for want of a time.
  const stamp = `${ino}-${birthtimeNs || `device${dev}`}`;
  return { path, device: String(dev), stamp, born: Number(birthtimeMs), mark: markOf(path) };
}

const hasOwnGit = (folder: string): boolean =>
  lstatSync(join(folder, ".git"), { throwIfNoEntry: false })?.isDirectory() === true;

export function markOf(folder: string): string | undefined {
  try {
    return hasOwnGit(folder) ? lineIn(join(folder, ".git", MARK_FILE)) : undefined;
  } catch {
    // A recorded path may by now be a file, or someone else's.
    return undefined;
  }
}

/** Gives a repository its mark, if it has none. */
export function marked(folder: string): string | undefined {
  try {
    if (hasOwnGit(folder))
      writeFileSync(join(folder, ".git", MARK_FILE), `${randomUUID()}\n`, { flag: "wx" });
  } catch {
    // It has one, or is read-only and goes by its stamp alone.
  }
  return markOf(folder);
}

/** The folder that all of a repository's worktrees agree on. */
export function mainWorktreeOf(top: string): string {
  const pointer = lineIn(join(top, ".git"))?.replace(/^gitdir: */, "");
  if (!pointer) return top;
  const entry = realPathOf(resolve(top, pointer));
  // Any archive can hold a `.git` file that names your repository. That must name it back.
  const back = basename(dirname(entry)) === "worktrees" && lineIn(join(entry, "gitdir"));
  if (!back || realPathOf(dirname(resolve(entry, back))) !== top) return top;
  const shared = dirname(dirname(entry));
  return basename(shared) === ".git" ? dirname(shared) : shared;
}

function lineIn(path: string): string | undefined {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  return readText(path, { maxBytes: 4096 })?.text.trim() || undefined;
}
