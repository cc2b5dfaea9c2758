import { type Stats, statSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "@mcp-cards/core";
import { readText } from "@mcp-cards/core/files";
import { realPathOf } from "@mcp-cards/core/internal";
import { LRUCache } from "lru-cache";
import { confined, nameIn, type ProjectFile } from "../../project/files.js";
import { askGit } from "../../project/git.js";
import { type Citation, formatCitation, parseCitation } from "./citation.js";
import { Code } from "./code.js";

const MAX_CITED_BYTES = 2 * 2 ** 20;
// A short secret could be guessed from its fingerprint.
const SECRET = /(?:^|\/)(?:\.git(?:\/|$)|\.env(?:\.(?!example$|sample$|template$)[^/]*)?$)/i;

const codes = new LRUCache<string, Code>({ max: 100 });

const refusal = (message: string, next: string): UserError =>
  new UserError({ code: "invalid_citation", message: `files: ${message}`, next });

/** Throws for a path that leaves the project, by a link too, or that holds secrets. */
export function citable(root: string, path: string): ProjectFile & { stats: Stats | undefined } {
  const file = confined(root, resolve(root, path));
  if (SECRET.test(nameIn(root, file.path)))
    throw refusal(`${path} may hold secrets.`, "Cite the code that uses it.");
  return { ...file, stats: statSync(file.path, { throwIfNoEntry: false }) };
}

export function codeOf({ path, name }: ProjectFile): Code {
  const text = readText(path, { maxBytes: MAX_CITED_BYTES, name })?.text ?? "";
  const cached = codes.get(path);
  const code = cached?.source === text ? cached : new Code(text, name);
  codes.set(path, code);
  return code;
}

/** A path as a caller gives it, relative to the project. Callers may mean the folder they are in. */
export function pathIn(root: string, startFolder: string, given: string): string {
  const [fromRoot, fromStart] = [resolve(root, given), resolve(root, startFolder, given)];
  const exists = (path: string): boolean => Boolean(statSync(path, { throwIfNoEntry: false }));
  const path = exists(fromStart) && !exists(fromRoot) ? fromStart : fromRoot;
  return nameIn(root, confined(root, realPathOf(path)).path);
}

/** What to store for a caller's `src/pay.js:1-4`. */
export function cite(root: string, startFolder: string, given: string): string {
  const { lines, path: givenPath } = parseCitation(given);
  const path = pathIn(root, startFolder, givenPath) || ".";
  const file = citable(root, path);
  if (!file.stats)
    throw refusal(`${givenPath} does not exist.`, "Give a path from the project's root.");
  if (file.stats.isDirectory() && !lines) return path;
  // Such files are where secrets are kept, and no other clone could check the citation.
  if (askGit(root, "check-ignore", "-q", "--", `./${path}`) !== undefined)
    throw refusal(`git ignores ${path}, so it may hold secrets.`, "Cite the code that uses it.");
  const code = codeOf(file);
  const citation: Citation = { path, lines, fingerprint: code.fingerprint(lines) };
  if (lines && (lines[0] < 1 || lines[1] > code.lineCount || !citation.fingerprint)) {
    throw refusal(
      `${given} is not a range of lines with code: the file has ${code.lineCount}.`,
      "Give the first and the last line, as in src/pay.js:1-4.",
    );
  }
  return formatCitation(citation);
}
