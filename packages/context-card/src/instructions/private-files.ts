// Which instruction files are private, and so are hidden from other people.
import { basename } from "node:path";
import { UserError } from "@mcp-cards/core";
import { type ProjectFile, relativeName } from "../project/files.js";
import { gitOutput, isInRepository } from "../project/git.js";
import { OVERRIDE_FILE } from "../sources.js";
import type { ReadContext } from "./document.js";

const PATHSPECS = ["*.md", "*.mdc", "*.mdx", "*.markdown", "*rules"].map((one) => `:(icase)${one}`);

// There is one context for each call, so git runs once for each call.
const listings = new WeakMap<ReadContext, Set<string> | undefined>();

/** Whether `reader` stands for other people, and `file` is an override, local or ignored by git. */
export function isHiddenFrom(reader: ReadContext, file: ProjectFile): boolean {
  if (!reader.exposed && !reader.forSharing) return false;
  const names = [file.name, file.path].map((name) => basename(name).toLowerCase());
  if (names.includes(OVERRIDE_FILE.toLowerCase())) return true;
  if (names.some((name) => name.endsWith(".local.md"))) return true;
  if (!listings.has(reader)) listings.set(reader, unignoredFiles(reader.root, PATHSPECS));
  return listings.get(reader)?.has(relativeName(reader.root, file.path).normalize()) === false;
}

export function isIgnored(root: string, file: ProjectFile): boolean {
  const name = relativeName(root, file.path);
  return unignoredFiles(root, [`:(literal)${name}`])?.has(name.normalize()) === false;
}

export const isTracked = (root: string, file: ProjectFile): boolean =>
  Boolean(gitOutput(root, "ls-files", "--", `:(literal)${relativeName(root, file.path)}`));

/** The matching files that git tracks or would add. Undefined outside a repository. */
function unignoredFiles(root: string, pathspecs: string[]): Set<string> | undefined {
  if (!isInRepository(root)) return undefined;
  const list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ...pathspecs];
  const listing = gitOutput(root, ...list);
  if (listing !== undefined) return new Set(listing.normalize().split("\0"));
  throw new UserError({
    code: "git_failed",
    message: "git could not say which instruction files are private, so none is shared.",
    next: "Check that `git status` works in the project.",
  });
}
