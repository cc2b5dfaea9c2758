// The subfolders that may have memory of their own.
import { join } from "node:path";
import { findProjectRoot, holdsManyProjects } from "@mcp-cards/core/internal";
import { sourceFolders, withParents } from "../../project/folders.js";
import type { Project } from "../../project/root.js";
import { MEMORY_FILE } from "../../sources.js";

const MAX_FOLDERS = { usual: 10_000, shallow: 200 };
const MAX_STORES = 100;
const TEST_DATA = /(?:^|\/)(?:fixtures?|__fixtures__|testdata)(?:\/|$)/;

/**
 * The folders for which `hasMemory` is true. `startFolder` and the folders above it are always checked, even
 * where the search does not go. `isListed` is false when a folder surely has no project.fafm.
 */
export function subfoldersWithMemory(
  { root, startFolder, shallowSearch }: Project,
  hasMemory: (folder: string, isListed: boolean) => boolean,
): string[] {
  if (holdsManyProjects(root)) return [];
  const found = new Set(withParents(startFolder).filter((folder) => hasMemory(folder, true)));
  let visited = 0;
  for (const { name, entries } of sourceFolders(root)) {
    if (++visited > MAX_FOLDERS[shallowSearch ? "shallow" : "usual"] || found.size >= MAX_STORES)
      break;
    if (!name || TEST_DATA.test(name)) continue;
    const isListed = entries.some((entry) => entry.name.toLowerCase() === MEMORY_FILE);
    if (hasMemory(name, isListed) && findProjectRoot(join(root, name)) === root) found.add(name);
  }
  return [...found].sort();
}
