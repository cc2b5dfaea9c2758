import { createHash } from "node:crypto";
import { basename, dirname, join, relative, resolve } from "node:path";
import { readText, realPathOf, userDataPath } from "@mcp-cards/core/files";
import { placeFor } from "../../project/files.js";
import { foldersUpToRepository, isFolder } from "../../project/root.js";
import { MEMORY_FILE } from "../../sources.js";
import type { MemoryStore, Scope } from "../store.js";
import { FafmStore } from "./store.js";

export function fafmStore(root: string, scope: Scope): MemoryStore {
  if (scope === "project") {
    return new FafmStore({
      locate: () => placeFor(root, MEMORY_FILE),
      namepoint: `@context-card:${shortName(root)}`,
    });
  }
  const home = inMainWorktree(root);
  const digest = createHash("sha256").update(home).digest("hex").slice(0, 12);
  const path = userDataPath("context-card", "personal", `${shortName(home)}-${digest}.fafm`);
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
  const top = foldersUpToRepository(root).at(-1) ?? root;
  const pointer = (path: string): string | undefined =>
    isFolder(path) ? undefined : readText(path, { maxBytes: 4096 })?.text.trim();
  const gitFolder = pointer(join(top, ".git"))?.replace(/^gitdir: */, "");
  const common = gitFolder && pointer(resolve(top, gitFolder, "commondir"));
  if (!common) return root;
  const shared = realPathOf(resolve(top, gitFolder, common));
  return join(basename(shared) === ".git" ? dirname(shared) : shared, relative(top, root));
}
