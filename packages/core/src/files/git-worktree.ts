import { statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { realPathOf } from "./paths.js";
import { readText } from "./read.js";

const MAX_GIT_FILE_BYTES = 8192;

export interface LinkedWorktree {
  /** This worktree's folder in the repository, `.git/worktrees/NAME`. */
  gitFolder: string;
  /** The main worktree, or the repository itself if that is bare. */
  main: string;
}

/**
 * What the `gitdir:` line in `root/.git` claims. Undefined for a main worktree, a submodule or a
 * plain folder. Anyone can write such a file, so check `gitFolder/gitdir` before you trust it.
 */
export function linkedWorktree(root: string): LinkedWorktree | undefined {
  const path = join(root, ".git");
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const text = readText(path, { maxBytes: MAX_GIT_FILE_BYTES })?.text ?? "";
  const target = /^gitdir: *(.+)/.exec(text.trim())?.[1];
  const gitFolder = target && realPathOf(resolve(root, target));
  if (!gitFolder || basename(dirname(gitFolder)) !== "worktrees") return undefined;
  const shared = dirname(dirname(gitFolder));
  return { gitFolder, main: basename(shared) === ".git" ? dirname(shared) : shared };
}
