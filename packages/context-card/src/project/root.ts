// Which folder is the project.
import { UsageError, type UserError } from "@mcp-cards/core";
import { findProjectRoot, firstFolderAmong, isFolder, realPathOf } from "@mcp-cards/core/internal";
import { settings } from "../settings.js";
import { relativeName } from "./files.js";

export interface Project {
  /** Absolute, with every link followed. */
  root: string;
  /** Where the host was started, relative to the root. "" is the root itself. */
  startFolder: string;
  from: "configured" | "client roots" | "start directory";
  /** A prompt is waiting, so only the shallowest folders are searched for memory. */
  shallowSearch?: boolean;
}

export function configuredProject(root: string): Project {
  if (isFolder(root)) return { root: realPathOf(root), startFolder: "", from: "configured" };
  throw new UsageError({
    code: "root_not_found",
    message: `The configured project, ${root}, is not a folder.`,
    next: `Set ${settings.root.variable} to the project's folder.`,
  });
}

export function projectFromRoots(uris: readonly string[]): Project | undefined {
  const named = firstFolderAmong(uris);
  if (!named) return undefined;
  const start = realPathOf(named);
  const root = findProjectRoot(start) ?? start;
  return { root, startFolder: relativeName(root, start), from: "client roots" };
}

export function projectFromFolder(startDirectory: string): Project | undefined {
  const start = realPathOf(startDirectory);
  const root = findProjectRoot(start);
  return root
    ? { root, startFolder: relativeName(root, start), from: "start directory" }
    : undefined;
}

export function noProject(): UserError {
  return new UsageError({
    code: "no_project",
    message: "No project was found: the start directory is the home folder or the top of the disk.",
    next: `Open a project folder, or set ${settings.root.variable} to one.`,
  });
}
