// `@path` imports, in Claude Code's syntax.

import { existsSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { UserError } from "@mcp-cards/core";
import { readText } from "@mcp-cards/core/files";
import { isFolder, isInside } from "@mcp-cards/core/internal";
import { proseWith } from "@mcp-cards/core/markdown";
import { getOrInsert } from "../collections.js";
import { findFile, MAX_MANIFEST_BYTES, type ProjectFile, relativeName } from "../project/files.js";
import { credentialIn } from "../text/credentials.js";
import {
  INSTRUCTION_TARGET,
  type Instructions,
  type ParsedMarkdown,
  parseMarkdown,
  type ReadContext,
} from "./document.js";
import type { limitedReader } from "./limited-reader.js";
import { isHiddenFrom, isIgnored, isTracked } from "./private-files.js";

const MAX_BARE_NAMES = 1000;
const MENTION = /(?<!\S)@((?:[\p{L}\p{N}._-]|~\/|\/(?=\S))(?:\\ |\S){0,1000})/gu;
const CLOSING_PUNCTUATION = /(?<=[^./])[.,;:!?)"'。，]{1,5}$/;
const TEXT_EXTENSION =
  /\.(?:txt|rst|adoc|jsonc?|ya?ml|toml|xml|csv|ini|cfg|html?|s?css|[cm]?[jt]sx?|vue|svelte|pyi?|rb|go|mod|rs|java|kts?|gradle|swift|cs|[ch](?:pp)?|php|lua|sh|ps1|sql|graphql|proto|prisma)$/i;
const LOOKS_LIKE_A_FILE = /^(?:~|\.{0,2})\/|^\.\w|\.(?:md|mdc|mdx|markdown|png|jpe?g|svg|pdf)$/i;
// These may be private even where no .gitignore says so, and are read only if git tracks them.
const OFTEN_PRIVATE = /(?:^|\/)\.|\.local\.|secret|credential/i;

export interface Import {
  target: string;
  /** Set when punctuation follows it, which Claude Code takes for part of the name. */
  typedAs?: string;
}

const mentionsByFile = new WeakMap<ParsedMarkdown, Import[]>();

function mentionsIn(parsed: ParsedMarkdown): Import[] {
  const typed = proseWith("@", parsed.text.slice(parsed.outline.contentStart)).flatMap((run) =>
    Array.from(run.matchAll(MENTION), ([, path = ""]) =>
      path
        .replace(/#.*/, "")
        .replace(/\\([ _])/g, "$1")
        .replaceAll("\\", "/"),
    ),
  );
  return [...new Set(typed)].map((path) => {
    const target = path.replace(CLOSING_PUNCTUATION, "");
    return { target, typedAs: target === path ? undefined : `@${path}` };
  });
}

/** A word such as `@README`, `@alice` or `@scope/pkg` is an import only if there is such a file. */
export function importsIn({ root }: ReadContext, importer: Instructions): Import[] {
  let lookups = 0;
  const mentions = getOrInsert(mentionsByFile, importer.parsed, () => mentionsIn(importer.parsed));
  return mentions.filter(({ target }) => {
    if (LOOKS_LIKE_A_FILE.test(target) || TEXT_EXTENSION.test(target)) return true;
    const path = resolve(dirname(importer.path), target);
    return ++lookups <= MAX_BARE_NAMES && isInside(root, path) && existsSync(path);
  });
}

/** The imported file, or the reason why there is none. */
export function readImport(
  reader: ReadContext,
  importer: Instructions,
  target: string,
  read: ReturnType<typeof limitedReader>,
): Instructions | string {
  const { root } = reader;
  const path = resolve(dirname(importer.path), target);
  if (target.startsWith("~") || !isInside(root, path)) return "it is outside the project.";
  const file = findFile(root, relativeName(root, path));
  if (!file) return "there is no such file.";
  if (isFolder(file.path)) return "it is a folder.";
  const isMarkdown = [file.name, file.path].some((name) => INSTRUCTION_TARGET.test(name));
  if (isMarkdown ? isHiddenFrom(reader, file) : isPrivate(root, file)) return "it is private.";
  if (!isMarkdown && extname(file.path) && !TEXT_EXTENSION.test(file.path))
    return "it is not a kind of text file that is read.";
  return read(file, isMarkdown ? undefined : readAsCode) ?? "there is no such file.";
}

/** A cloned file can name `.env`, `.git/config` or the keys that this clone keeps out of git. */
function isPrivate(root: string, file: ProjectFile): boolean {
  const name = relativeName(root, file.path);
  if (/(?:^|\/)\.(?:git\/|[^/]*$)/i.test(name)) return true;
  return OFTEN_PRIVATE.test(name) ? !isTracked(root, file) : isIgnored(root, file);
}

/** Wraps the file in a code block, so that `#` starts no heading and `@` no import. */
function readAsCode(file: ProjectFile): Instructions | undefined {
  const text = readText(file.path, { maxBytes: MAX_MANIFEST_BYTES, name: file.name })?.text;
  if (text === undefined) return undefined;
  const credential = credentialIn(text);
  if (credential) {
    throw new UserError({
      code: "credential_refused",
      message: `it seems to hold ${credential}.`,
      next: "Import a file that has none.",
    });
  }
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const ticks = "`".repeat(longest + 1);
  return { ...file, parsed: parseMarkdown(`${ticks}\n${text.trimEnd()}\n${ticks}\n`, file.name) };
}
