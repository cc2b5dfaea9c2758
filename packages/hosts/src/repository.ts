// The folders around a start folder, in which hosts look for a project's settings.
import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { readText } from "@mcp-cards/core/files";
import { realPathOf } from "@mcp-cards/core/internal";

const MAX_LINK_BYTES = 8192;

export const ancestorFolders = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...ancestorFolders(dirname(folder))];

export const repositoryRoot = (folder: string): string | undefined =>
  ancestorFolders(folder).find((one) => existsSync(join(one, ".git")));

/** Nearest first. Outside a repository, the folder alone. */
export function ancestorsInRepository(folder: string): string[] {
  const folders = ancestorFolders(folder);
  return folders.slice(0, folders.indexOf(repositoryRoot(folder) ?? folder) + 1);
}

/** The repository's root or, from a linked worktree, that of the main one. Else the folder itself. */
export function mainWorktree(folder: string): string {
  const root = repositoryRoot(folder);
  if (!root || !statSync(join(root, ".git")).isFile()) return root ?? folder;
  const link = readText(join(root, ".git"), { maxBytes: MAX_LINK_BYTES })?.text ?? "";
  const worktrees = dirname(resolve(root, link.replace(/^gitdir:/, "").trim()));
  if (basename(worktrees) !== "worktrees") return root;
  const shared = realPathOf(dirname(worktrees));
  return basename(shared) === ".git" ? dirname(shared) : shared;
}
