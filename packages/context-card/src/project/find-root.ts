// Hosts name the folder that they were started in, which may be anywhere inside the project.
import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { realPathOf } from "@mcp-cards/core/files";
import { INSTRUCTION_NAMES, INSTRUCTIONS_FILE, MEMORY_FILE } from "../sources.js";

const REPOSITORY_MARKS = [".git", ".hg", ".jj"];
const PROJECT_MARKS = [
  ...INSTRUCTION_NAMES,
  "package.json",
  "pyproject.toml",
  "go.mod",
  "go.work",
  "Cargo.toml",
  "pom.xml",
  "project.faf",
];
const STICKY = 0o1000;

/**
 * The root of the project that `startFolder` is in: its repository's, or outside one the outermost
 * folder that looks like a project, or else the folder itself. Undefined for the home folder and
 * the top of the disk, where hosts with no project open start their servers.
 */
export function findProjectRoot(startFolder: string): string | undefined {
  const start = realPathOf(resolve(startFolder));
  if (isHomeOrTop(start)) return has(start, INSTRUCTIONS_FILE) ? start : undefined;
  const folders = [start];
  for (let at = dirname(start); !holdsManyProjects(at); at = dirname(at)) folders.push(at);
  return (
    folders.find(isRepository) ??
    folders.findLast((folder) => has(folder, ...PROJECT_MARKS)) ??
    folders.findLast((folder) => has(folder, MEMORY_FILE)) ??
    start
  );
}

/** A submodule and a linked worktree count: each commits its own files. */
export const isRepository = (folder: string): boolean =>
  REPOSITORY_MARKS.some((name) => existsSync(join(folder, name)));

const isHomeOrTop = (folder: string): boolean =>
  dirname(folder) === folder || folder === realPathOf(homedir());

/** What lies in such a folder, a repository of dotfiles included, says nothing of those below it. */
export function holdsManyProjects(folder: string): boolean {
  if (isHomeOrTop(folder) || folder === realPathOf(tmpdir())) return true;
  if (isRepository(folder)) return false;
  const home = realPathOf(homedir());
  return (
    ["Desktop", "Documents", "Downloads"].some((name) => folder === join(home, name)) ||
    ((statSync(folder, { throwIfNoEntry: false })?.mode ?? 0) & STICKY) !== 0
  );
}

function has(folder: string, ...names: string[]): boolean {
  try {
    const entries = new Set(readdirSync(folder).map((entry) => entry.toLowerCase()));
    return names.some((name) => entries.has(name.toLowerCase()));
  } catch {
    // A folder above the project need not be ours to list.
    return false;
  }
}
