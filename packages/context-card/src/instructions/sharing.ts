// Which instruction files are one person's own, and so are kept from anyone else.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UserError } from "@mcp-cards/core";
import { nameIn, type ProjectFile } from "../project/files.js";
import { OVERRIDE_FILE } from "../sources.js";
import type { Reader } from "./document.js";

const PATHSPECS = ["*.md", "*.mdc", "*.mdx", "*.markdown", "*rules"].map((one) => `:(icase)${one}`);
const GIT_TIMEOUT_MS = 10_000;

// A reader lasts for one call, so git is asked once in each.
const listings = new WeakMap<Reader, Set<string> | undefined>();

/** Whether `reader` stands for other people, and `file` is an override or is ignored by git. */
export function isWithheld(reader: Reader, file: ProjectFile): boolean {
  if (!reader.exposed && !reader.forSharing) return false;
  const names = [file.name, file.path].map((name) => basename(name).toLowerCase());
  if (names.includes(OVERRIDE_FILE.toLowerCase())) return true;
  if (!listings.has(reader)) listings.set(reader, unignoredFiles(reader.root));
  return listings.get(reader)?.has(nameIn(reader.root, file.path).normalize()) === false;
}

const isInRepository = (folder: string): boolean =>
  existsSync(join(folder, ".git")) ||
  (dirname(folder) !== folder && isInRepository(dirname(folder)));

/** The instruction files that git tracks or would add. Undefined outside a repository. */
function unignoredFiles(root: string): Set<string> | undefined {
  if (!isInRepository(root)) return undefined;
  const list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ...PATHSPECS];
  // A repository's settings can name a program as its file monitor.
  const { status, stdout } = spawnSync("git", ["-C", root, "-c", "core.fsmonitor=false", ...list], {
    // Not the project, where Windows would look for git.exe first.
    cwd: dirname(process.execPath),
    encoding: "utf8",
    maxBuffer: Infinity,
    timeout: GIT_TIMEOUT_MS,
    windowsHide: true,
  });
  if (status === 0) return new Set(stdout.normalize().split("\0"));
  throw new UserError({
    code: "git_failed",
    message: "git could not say which instruction files are private, so none is shared.",
    next: "Check that `git status` works in the project.",
  });
}
