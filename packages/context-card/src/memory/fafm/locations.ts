import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { basename, join } from "node:path";
import { checkoutOf } from "../../project/checkout.js";
import { type ProjectFile, placeFor } from "../../project/files.js";
import { isInRepository } from "../../project/git.js";
import { orUndefined } from "../../project/problems.js";
import type { Project } from "../../project/root.js";
import { MEMORY_FILE } from "../../sources.js";
import { joined } from "../joined-store.js";
import type { MemoryStore } from "../store.js";
import { originsOf } from "./blame.js";
import { FafmStore } from "./store.js";
import { subfoldersWithMemory } from "./subfolders.js";

const WEEK_MS = 7 * 86_400_000;

/** With `joinsSubfolders`, the memory that the project's subfolders have is part of it. */
export function projectStore(project: Project, joinsSubfolders: boolean): MemoryStore {
  const folders = joinsSubfolders ? subfoldersWithFile(project) : [];
  const nested = folders.map((folder) => ({ folder, store: storeIn(project.root, folder) }));
  return joined(storeIn(project.root, ""), nested);
}

export const subfoldersWithFile = (project: Project): string[] =>
  subfoldersWithMemory(project, (folder, isListed) =>
    Boolean(isListed && orUndefined(() => hasOwnFile(project.root, folder))),
  );

function storeIn(root: string, folder: string): MemoryStore {
  const locate = (): ProjectFile =>
    placeFor(root, folder ? `${folder}/${MEMORY_FILE}` : MEMORY_FILE);
  return new FafmStore({
    locate,
    namepoint: namepointOf(join(root, folder)),
    writer: () => writerIn(root),
    origins: () => originsOf(root, locate()),
  });
}

/** It changes each week, so that two clones whose places happen to meet do not meet for long. */
function writerIn(root: string): string | undefined {
  if (!isInRepository(root)) return undefined;
  const { branch } = checkoutOf(root);
  return [hostname(), root, branch, Math.floor(Date.now() / WEEK_MS)].join();
}

/** A link is another name for a file, which must not be locked twice. */
function hasOwnFile(root: string, folder: string): boolean {
  const { name, path } = placeFor(root, `${folder}/${MEMORY_FILE}`);
  return path === join(root, name) && existsSync(path) && path !== placeFor(root, MEMORY_FILE).path;
}

export const namepointOf = (folder: string): string => `@context-card:${shortName(folder)}`;

export const shortName = (folder: string): string =>
  basename(folder)
    .replace(/[^\p{L}\p{N}_-]+/gu, "-")
    .slice(0, 40)
    .toWellFormed() || "project";
