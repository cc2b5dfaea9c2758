// Which instruction files are one person's own, and so are kept from anyone else.
import { basename } from "node:path";
import { UserError } from "@mcp-cards/core";
import { nameIn, type ProjectFile } from "../project/files.js";
import { askGit, isInRepository } from "../project/git.js";
import { OVERRIDE_FILE } from "../sources.js";
import type { Reader } from "./document.js";

const PATHSPECS = ["*.md", "*.mdc", "*.mdx", "*.markdown", "*rules"].map((one) => `:(icase)${one}`);

// A reader lasts for one call, so git is asked once in each.
const listings = new WeakMap<Reader, Set<string> | undefined>();

/** Whether `reader` stands for other people, and `file` is an override, local or ignored by git. */
export function isWithheld(reader: Reader, file: ProjectFile): boolean {
  if (!reader.exposed && !reader.forSharing) return false;
  const names = [file.name, file.path].map((name) => basename(name).toLowerCase());
  if (names.includes(OVERRIDE_FILE.toLowerCase())) return true;
  if (names.some((name) => name.endsWith(".local.md"))) return true;
  if (!listings.has(reader)) listings.set(reader, unignoredFiles(reader.root, PATHSPECS));
  return listings.get(reader)?.has(nameIn(reader.root, file.path).normalize()) === false;
}

export function isIgnored(root: string, file: ProjectFile): boolean {
  const name = nameIn(root, file.path);
  return unignoredFiles(root, [`:(literal)${name}`])?.has(name.normalize()) === false;
}

export const isTracked = (root: string, file: ProjectFile): boolean =>
  Boolean(askGit(root, "ls-files", "--", `:(literal)${nameIn(root, file.path)}`));

/** The matching files that git tracks or would add. Undefined outside a repository. */
function unignoredFiles(root: string, pathspecs: string[]): Set<string> | undefined {
  if (!isInRepository(root)) return undefined;
  const list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ...pathspecs];
  const listing = askGit(root, ...list);
  if (listing !== undefined) return new Set(listing.normalize().split("\0"));
  throw new UserError({
    code: "git_failed",
    message: "git could not say which instruction files are private, so none is shared.",
    next: "Check that `git status` works in the project.",
  });
}
