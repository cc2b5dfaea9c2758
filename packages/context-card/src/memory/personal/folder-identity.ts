// Identifies a folder after it has moved, using nothing that a cloned repository could supply.

import { randomUUID } from "node:crypto";
import { lstatSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readText } from "@mcp-cards/core/files";
import { linkedWorktree, realPathOf } from "@mcp-cards/core/internal";
import { orUndefined } from "../../project/problems.js";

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
  // Device numbers can change at a restart, so they are used only without a creation time.
  const stamp = `${ino}-${birthtimeNs || `device${dev}`}`;
  return { path, device: String(dev), stamp, born: Number(birthtimeMs), mark: markOf(path) };
}

const hasOwnGit = (folder: string): boolean =>
  lstatSync(join(folder, ".git"), { throwIfNoEntry: false })?.isDirectory() === true;

/** A recorded path may by now be a file, or someone else's folder. */
export const markOf = (folder: string): string | undefined =>
  orUndefined(() => (hasOwnGit(folder) ? lineIn(join(folder, ".git", MARK_FILE)) : undefined));

/** Gives a repository an id if it has none. A read-only one is known by its stamp alone. */
export function ensureMark(folder: string): string | undefined {
  const path = join(folder, ".git", MARK_FILE);
  orUndefined(() => hasOwnGit(folder) && writeFileSync(path, `${randomUUID()}\n`, { flag: "wx" }));
  return markOf(folder);
}

/** The folder that all of a repository's worktrees agree on. */
export function mainWorktreeOf(top: string): string {
  const linked = linkedWorktree(top);
  // Any archive can hold a `.git` file that names your repository, so the repository must link back.
  const back = linked && lineIn(join(linked.gitFolder, "gitdir"));
  return back && realPathOf(dirname(resolve(linked.gitFolder, back))) === top ? linked.main : top;
}

function lineIn(path: string): string | undefined {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  return readText(path, { maxBytes: 4096 })?.text.trim() || undefined;
}
