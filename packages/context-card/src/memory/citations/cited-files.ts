import { type Stats, statSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "@mcp-cards/core";
import { readText } from "@mcp-cards/core/files";
import { realPathOf } from "@mcp-cards/core/internal";
import { LRUCache } from "lru-cache";
import { type ProjectFile, relativeName, requireInside } from "../../project/files.js";
import { gitOutput } from "../../project/git.js";
import { type Citation, formatCitation, parseCitation } from "./citation.js";
import { TokenizedFile } from "./code.js";

const MAX_CITED_BYTES = 2 * 2 ** 20;
// A short secret could be guessed from its fingerprint.
const SECRET = /(?:^|\/)(?:\.git(?:\/|$)|\.env(?:\.(?!example$|sample$|template$)[^/]*)?$)/i;

const codes = new LRUCache<string, TokenizedFile>({ max: 100 });

const invalidCitation = (message: string, next: string): UserError =>
  new UserError({ code: "invalid_citation", message: `files: ${message}`, next });

/** Throws for a path that leaves the project, by a link too, or that holds secrets. */
export function citableFile(
  root: string,
  path: string,
): ProjectFile & { stats: Stats | undefined } {
  const file = requireInside(root, resolve(root, path));
  if (SECRET.test(relativeName(root, file.path)))
    throw invalidCitation(`${path} may hold secrets.`, "Cite the code that uses it.");
  return { ...file, stats: statSync(file.path, { throwIfNoEntry: false }) };
}

export function codeOf({ path, name }: ProjectFile): TokenizedFile {
  const text = readText(path, { maxBytes: MAX_CITED_BYTES, name })?.text ?? "";
  const cached = codes.get(path);
  const code = cached?.source === text ? cached : new TokenizedFile(text, name);
  codes.set(path, code);
  return code;
}

/** A path as a caller gives it, relative to the project. Callers may mean the folder they are in. */
export function pathIn(root: string, startFolder: string, given: string): string {
  const [fromRoot, fromStart] = [resolve(root, given), resolve(root, startFolder, given)];
  const exists = (path: string): boolean => Boolean(statSync(path, { throwIfNoEntry: false }));
  const path = exists(fromStart) && !exists(fromRoot) ? fromStart : fromRoot;
  return relativeName(root, requireInside(root, realPathOf(path)).path);
}

/** What to store for a caller's `src/pay.js:1-4`. */
export function cite(root: string, startFolder: string, given: string): string {
  const { lines, path: givenPath } = parseCitation(given);
  const path = pathIn(root, startFolder, givenPath) || ".";
  const file = citableFile(root, path);
  if (!file.stats)
    throw invalidCitation(`${givenPath} does not exist.`, "Give a path from the project's root.");
  if (file.stats.isDirectory() && !lines) return path;
  // Such files are where secrets are kept, and no other clone could check the citation.
  if (gitOutput(root, "check-ignore", "-q", "--", `./${path}`) !== undefined)
    throw invalidCitation(
      `git ignores ${path}, so it may hold secrets.`,
      "Cite the code that uses it.",
    );
  const code = codeOf(file);
  const citation: Citation = { path, lines, fingerprint: code.fingerprint(lines) };
  if (lines && (lines[0] < 1 || lines[1] > code.lineCount || !citation.fingerprint)) {
    throw invalidCitation(
      `${given} is not a range of lines with code: the file has ${code.lineCount}.`,
      "Give the first and the last line, as in src/pay.js:1-4.",
    );
  }
  return formatCitation(citation);
}
