import { type Dirent, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { orUndefined } from "./problems.js";

const NOT_SOURCE =
  /^(?:\.(?!github$).*|node_modules|vendor|target|dist|coverage|venv|__pycache__)$/;

export interface Folder {
  /** Relative to the project, with forward slashes. "" is the project itself. */
  name: string;
  entries: readonly Dirent[];
}

/** The project's own folders, shallowest first. No link is followed. */
export function* sourceFolders(root: string): Generator<Folder> {
  const queue = [""];
  for (const name of queue) {
    const entries = orUndefined(() => readdirSync(join(root, name), { withFileTypes: true })) ?? [];
    // A submodule or a worktree is another project.
    if (name && entries.some((entry) => entry.name === ".git")) continue;
    yield { name, entries };
    for (const entry of entries) {
      if (entry.isDirectory() && !NOT_SOURCE.test(entry.name))
        queue.push(posix.join(name, entry.name));
    }
  }
}

/** "a/b" and "a", for "a/b". */
export const withParents = (name: string): string[] =>
  name === "" || name === "." ? [] : [name, ...withParents(posix.dirname(name))];
