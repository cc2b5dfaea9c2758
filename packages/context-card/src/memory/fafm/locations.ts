import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { basename, join } from "node:path";
import { checkoutOf } from "../../project/checkout.js";
import { fileToWrite, type ProjectFile } from "../../project/files.js";
import { isInRepository } from "../../project/git.js";
import { orUndefined } from "../../project/problems.js";
import type { Project } from "../../project/root.js";
import { MEMORY_FILE } from "../../sources.js";
import type { MemoryStore } from "../store.js";
import { originsOf } from "./blame.js";
import { joinStores } from "./joined-store.js";
import { type FafmLocation, FafmStore } from "./store.js";
import { subfoldersWithMemory } from "./subfolders.js";

const WEEK_MS = 7 * 86_400_000;

/** With `joinsSubfolders`, the memory that the project's subfolders have is part of it. */
export function projectStore(project: Project, joinsSubfolders: boolean): MemoryStore {
  const folders = joinsSubfolders ? subfoldersWithFile(project) : [];
  const nested = folders.map((folder) => ({
    folder,
    store: new FafmStore(locationIn(project.root, folder)),
  }));
  return joinStores(locationIn(project.root, ""), nested);
}

export const subfoldersWithFile = (project: Project): string[] =>
  subfoldersWithMemory(project, (folder, isListed) =>
    Boolean(isListed && orUndefined(() => hasOwnFile(project.root, folder))),
  );

function locationIn(root: string, folder: string): FafmLocation {
  const locate = (): ProjectFile =>
    fileToWrite(root, folder ? `${folder}/${MEMORY_FILE}` : MEMORY_FILE);
  return {
    locate,
    namepoint: namepointOf(join(root, folder)),
    writer: () => writerIn(root),
    origins: () => originsOf(root, locate()),
  };
}

/** The name changes weekly, so two clones that get the same insertion point do not keep it. */
function writerIn(root: string): string | undefined {
  if (!isInRepository(root)) return undefined;
  const { branch } = checkoutOf(root);
  return [hostname(), root, branch, Math.floor(Date.now() / WEEK_MS)].join();
}

/** Links are skipped, since the file behind one would be locked twice. */
function hasOwnFile(root: string, folder: string): boolean {
  const { name, path } = fileToWrite(root, `${folder}/${MEMORY_FILE}`);
  return (
    path === join(root, name) && existsSync(path) && path !== fileToWrite(root, MEMORY_FILE).path
  );
}

export const namepointOf = (folder: string): string => `@context-card:${shortName(folder)}`;

export const shortName = (folder: string): string =>
  basename(folder)
    .replace(/[^\p{L}\p{N}_-]+/gu, "-")
    .slice(0, 40)
    .toWellFormed() || "project";
