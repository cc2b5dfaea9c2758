// Hosts name the folder that they were started in, which may be anywhere inside the project.
import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { realPathOf } from "./paths.js";
import { readText } from "./read.js";

const MAX_MANIFEST_BYTES = 2 ** 20;
const INSTRUCTIONS = ["AGENTS.override.md", "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"];
const SERVER_DATA_FILES = ["project.fafm", ".agents/roles"];
const REPOSITORY_MARKS = [".git", ".hg", ".jj"];
const MANIFESTS = [
  "package.json",
  "pyproject.toml",
  "go.mod",
  "go.work",
  "Cargo.toml",
  "pom.xml",
  "project.faf",
];
/** Manifests that make the packages below them one project, by what they say. */
const WORKSPACES = {
  "pnpm-workspace.yaml": /^packages:/m,
  "package.json": /"workspaces"\s*:/,
  "go.work": /^use\b/m,
  "Cargo.toml": /^\[workspace\]/m,
  "pyproject.toml": /^\[tool\.uv\.workspace\]/m,
  "pom.xml": /<modules>/,
};
const PROJECTS_FOLDER_NAME =
  /^(?:code|dev|git|github|projects|repos|sources?|src|work|workspaces?)$/i;
const STICKY = 0o1000;

/**
 * The root of the project that `startFolder` is in: its repository's, or outside one the nearest
 * folder that looks like a project, or else the folder itself. In doubt it takes the inner folder, since
 * one project's memory must not reach another. Undefined for the home folder and the top of the
 * disk, where hosts with no project open start their servers.
 */
export function findProjectRoot(startFolder: string): string | undefined {
  const start = realPathOf(resolve(startFolder));
  if (isHomeOrDiskRoot(start)) return has(start, "AGENTS.md") ? start : undefined;
  const folders = [start];
  for (let at = dirname(start); !holdsManyProjects(at); at = dirname(at)) folders.push(at);
  const nearest = (names: readonly string[]): string | undefined =>
    folders.find(
      (folder) => has(folder, ...names) && (folder === start || !isProjectsFolder(folder)),
    );
  return (
    folders.find(isRepository) ??
    folders.find(isWorkspace) ??
    nearest(MANIFESTS) ??
    nearest(INSTRUCTIONS) ??
    nearest(SERVER_DATA_FILES) ??
    start
  );
}

const isWorkspace = (folder: string): boolean =>
  Object.entries(WORKSPACES).some(([name, sign]) => {
    try {
      return sign.test(readText(join(folder, name), { maxBytes: MAX_MANIFEST_BYTES })?.text ?? "");
    } catch {
      return false;
    }
  });

/** A folder such as ~/code, whose own AGENTS.md is meant for several projects. */
function isProjectsFolder(folder: string): boolean {
  if (dirname(folder) === realPathOf(homedir()) && PROJECTS_FOLDER_NAME.test(basename(folder)))
    return true;
  if (has(folder, ...MANIFESTS)) return false;
  return readdirSync(folder)
    .map((name) => join(folder, name))
    .some((child) => isRepository(child) || has(child, ...MANIFESTS));
}

/** A submodule and a linked worktree count: each commits its own files. */
export const isRepository = (folder: string): boolean =>
  REPOSITORY_MARKS.some((name) => existsSync(join(folder, name)));

const isHomeOrDiskRoot = (folder: string): boolean =>
  dirname(folder) === folder || folder === realPathOf(homedir());

/** What lies in such a folder, a repository of dotfiles included, says nothing of those below it. */
export function holdsManyProjects(folder: string): boolean {
  if (isHomeOrDiskRoot(folder) || folder === realPathOf(tmpdir())) return true;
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
    return names.some((name) =>
      name.includes("/") ? existsSync(join(folder, name)) : entries.has(name.toLowerCase()),
    );
  } catch {
    // A folder above the project need not be ours to list.
    return false;
  }
}

/** Undefined for anything but a `file:` URI. */
export function pathOfUri(uri: string, windows = process.platform === "win32"): string | undefined {
  try {
    return fileURLToPath(uri, { windows });
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The first of a client's roots that is a folder on this machine. */
export const firstFolderAmong = (uris: readonly string[]): string | undefined =>
  uris.map((uri) => pathOfUri(uri)).find((path) => path && isFolder(path));
