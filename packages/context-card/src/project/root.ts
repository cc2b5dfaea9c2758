// Which folder is the project.
import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { UsageError, type UserError } from "@mcp-cards/core";
import { findEntry, realPathOf } from "@mcp-cards/core/files";
import { INSTRUCTION_NAMES, INSTRUCTIONS_FILE } from "../sources.js";

export interface Project {
  /** Absolute, with every link followed. */
  root: string;
  from: "configured" | "client roots" | "start directory";
}

export const ROOT_VARIABLE = "MCP_CONTEXT_CARD_ROOT";

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

export function configuredProject(root: string): Project {
  if (isFolder(root)) return { root: realPathOf(root), from: "configured" };
  throw new UsageError({
    code: "root_not_found",
    message: `The configured project, ${root}, is not a folder.`,
    next: `Set ${ROOT_VARIABLE} to the project's folder.`,
  });
}

export function projectAmongRoots(uris: readonly string[]): Project | undefined {
  const root = uris.map((uri) => pathOfUri(uri)).find((path) => path && isFolder(path));
  return root ? { root: realPathOf(root), from: "client roots" } : undefined;
}

/** Undefined for anything but a `file:` URI. */
export function pathOfUri(uri: string, windows = process.platform === "win32"): string | undefined {
  try {
    return fileURLToPath(uri, { windows });
  } catch {
    return undefined;
  }
}

/** `folder` and those above it, up to its repository's root. Outside a repository, itself alone. */
export function foldersUpToRepository(folder: string): string[] {
  const folders = [folder];
  for (let at = folder; !existsSync(join(at, ".git")); folders.push(at)) {
    if (dirname(at) === at) return [folder];
    at = dirname(at);
  }
  return folders;
}

/** The nearest folder with an AGENTS.md, else with another instruction file, else the start. */
export function projectAround(startDirectory: string): Project | undefined {
  const start = realPathOf(startDirectory);
  // Hosts with no project open start their servers in these two.
  const isSomewhere = (folder: string): boolean =>
    dirname(folder) !== folder && folder !== realPathOf(homedir());
  const folders = foldersUpToRepository(start);
  const root =
    folders.find((folder) => findEntry(folder, INSTRUCTIONS_FILE)) ??
    folders
      .filter(isSomewhere)
      .find((folder) => INSTRUCTION_NAMES.some((name) => findEntry(folder, name))) ??
    [start].find(isSomewhere);
  return root ? { root, from: "start directory" } : undefined;
}

export function noProject(): UserError {
  return new UsageError({
    code: "no_project",
    message: "No project was found: the start directory is the home folder or the top of the disk.",
    next: `Open a project folder, or set ${ROOT_VARIABLE} to one.`,
  });
}
