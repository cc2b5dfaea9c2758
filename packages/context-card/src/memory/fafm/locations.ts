import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { readText, realPathOf, userDataPath } from "@mcp-cards/core/files";
import { placeFor } from "../../project/files.js";
import { findProjectRoot } from "../../project/find-root.js";
import { isFolder, type Project } from "../../project/root.js";
import { MEMORY_FILE } from "../../sources.js";
import { JoinedStore } from "../joined-store.js";
import type { MemoryStore, Scope } from "../store.js";
import { FafmStore } from "./store.js";
import { subfoldersWithMemory } from "./subfolders.js";

/** With `joinsSubfolders`, the memory that the project's subfolders have is part of it. */
export function fafmStore(
  { root, startFolder }: Project,
  scope: Scope,
  joinsSubfolders: boolean,
): MemoryStore {
  const home = scope === "personal" ? inMainWorktree(root) : root;
  const storeOf = (folder: string): MemoryStore =>
    scope === "project" ? projectStore(root, folder) : personalStore(join(home, folder));
  const hasMemory = (folder: string, isListed: boolean): boolean =>
    scope === "project"
      ? isListed && hasOwnFile(root, folder)
      : existsSync(personalPath(join(home, folder)));
  const folders = joinsSubfolders ? subfoldersWithMemory(root, startFolder, hasMemory) : [];
  const nested = folders.map((folder) => ({ folder, store: storeOf(folder) }));
  return nested.length > 0 ? new JoinedStore(storeOf(""), nested) : storeOf("");
}

const projectStore = (root: string, folder: string): MemoryStore =>
  new FafmStore({
    locate: () => placeFor(root, folder ? `${folder}/${MEMORY_FILE}` : MEMORY_FILE),
    namepoint: `@context-card:${shortName(join(root, folder))}`,
  });

/** A link is another name for a file, which must not be locked twice. */
function hasOwnFile(root: string, folder: string): boolean {
  try {
    const { name, path } = placeFor(root, `${folder}/${MEMORY_FILE}`);
    return (
      path === join(root, name) && existsSync(path) && path !== placeFor(root, MEMORY_FILE).path
    );
  } catch {
    return false;
  }
}

function personalPath(home: string): string {
  const digest = createHash("sha256").update(home).digest("hex").slice(0, 12);
  return userDataPath("context-card", "personal", `${shortName(home)}-${digest}.fafm`);
}

function personalStore(home: string): MemoryStore {
  const path = personalPath(home);
  return new FafmStore({
    locate: () => ({ name: path, path }),
    namepoint: `@context-card:${shortName(home)}`,
    ownerOnly: true,
  });
}

const shortName = (folder: string): string =>
  basename(folder)
    .replace(/[^\p{L}\p{N}_-]+/gu, "-")
    .slice(0, 40)
    .toWellFormed() || "project";

/** Where the project is in its repository's main worktree, which all linked ones agree on. */
function inMainWorktree(root: string): string {
  const top = findProjectRoot(root) ?? root;
  const pointer = (path: string): string | undefined =>
    isFolder(path) ? undefined : readText(path, { maxBytes: 4096 })?.text.trim();
  const gitFolder = pointer(join(top, ".git"))?.replace(/^gitdir: */, "");
  const common = gitFolder && pointer(resolve(top, gitFolder, "commondir"));
  if (!common) return root;
  const shared = realPathOf(resolve(top, gitFolder, common));
  return join(basename(shared) === ".git" ? dirname(shared) : shared, relative(top, root));
}
