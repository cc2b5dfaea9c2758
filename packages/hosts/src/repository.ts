// The folders around a start folder, in which hosts look for a project's settings.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { linkedWorktree } from "@mcp-cards/core/internal";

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
  return root ? (linkedWorktree(root)?.main ?? root) : folder;
}
