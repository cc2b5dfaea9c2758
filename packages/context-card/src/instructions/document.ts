import { occursOver, UserError } from "@mcp-cards/core";
import { type DecodedText, readText } from "@mcp-cards/core/files";
import { type Outline, outline } from "@mcp-cards/core/markdown";
import { LRUCache } from "lru-cache";
import { findFile, type ProjectFile } from "../project/files.js";
import { tooLarge } from "../project/parse-errors.js";
import { CLAUDE_FILES, INSTRUCTIONS_FILE, OVERRIDE_FILE } from "../sources.js";
import { isHiddenFrom } from "./private-files.js";

export const MAX_INSTRUCTIONS_BYTES = 4 * 2 ** 20;
const MAX_LINES = 100_000;
const MAX_HEADINGS = 20_000;

// AGENTS.md is often a link to another tool's rules file. It must not be a way to read `.env`.
export const INSTRUCTION_TARGET = /\.(?:md|mdc|mdx|markdown)$|[\\/]\.\w*rules$/i;

export interface ReadContext {
  root: string;
  /** Where the host was started, relative to the root. */
  startFolder: string;
  /** For a remote caller, no import is followed and no private file is read. */
  exposed: boolean;
  /** What is read will be passed on to other people, so no private file is. */
  forSharing?: boolean;
}

export interface ParsedMarkdown {
  text: string;
  /** In UTF-8. */
  bytes: number;
  outline: Outline;
}

export interface Instructions extends ProjectFile {
  /** The same object for as long as the text is the same. */
  parsed: ParsedMarkdown;
  /** The file that this one stands in for, if it is an override. */
  replaces?: string;
  /** The file whose `@` import brought this one in. */
  importedBy?: string;
}

const parsedFiles = new LRUCache<string, ParsedMarkdown>({ max: 256 });

export function readInstructionText(file: ProjectFile): DecodedText | undefined {
  if (!INSTRUCTION_TARGET.test(file.path)) {
    throw new UserError({
      code: "not_markdown",
      message: `${file.name} is a link to a file that is not Markdown, so it is not read.`,
      next: "Link it to a .md file.",
    });
  }
  return readText(file.path, { maxBytes: MAX_INSTRUCTIONS_BYTES, name: file.name });
}

export function parseMarkdown(text: string, name: string): ParsedMarkdown {
  const tooMany = (what: string): UserError => tooLarge(name, what, "Split it into several files.");
  if (occursOver(text, /\r\n?|\n/, MAX_LINES)) throw tooMany(`${MAX_LINES} lines`);
  const parsed = { text, bytes: Buffer.byteLength(text), outline: outline(text) };
  if (parsed.outline.sections.length > MAX_HEADINGS) throw tooMany(`${MAX_HEADINGS} headings`);
  return parsed;
}

export function readInstructions(file: ProjectFile): Instructions | undefined {
  const text = readInstructionText(file)?.text;
  if (text === undefined) return undefined;
  const cached = parsedFiles.get(file.path);
  const parsed = cached?.text === text ? cached : parseMarkdown(text, file.name);
  parsedFiles.set(file.path, parsed);
  return { ...file, parsed };
}

/** The instructions of one folder, given relative to the project. "" is the project itself. */
export function instructionsOf(
  reader: ReadContext,
  folder: string,
  read: typeof readInstructions,
): Instructions[] {
  const find = (name: string): ProjectFile | undefined =>
    findFile(reader.root, folder ? `${folder}/${name}` : name);
  const open = (name: string): Instructions | undefined => {
    const file = find(name);
    return file && !isHiddenFrom(reader, file) ? read(file) : undefined;
  };
  const override = open(OVERRIDE_FILE);
  // An empty override file is ignored.
  if (override?.parsed.text.trim())
    return [{ ...override, replaces: find(INSTRUCTIONS_FILE)?.name }];
  const own = open(INSTRUCTIONS_FILE);
  // Claude Code reads both of its files.
  return own ? [own] : CLAUDE_FILES.flatMap((name) => open(name) ?? []);
}

/** The code or HTML block that `offset` is in, if any. */
export function literalAt(
  { outline }: ParsedMarkdown,
  offset: number,
): Outline["literals"][number] | undefined {
  let [low, high] = [0, outline.literals.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((outline.literals[middle]?.end ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  const literal = outline.literals[low];
  return literal && literal.start <= offset ? literal : undefined;
}

/** A file's name, with how it came to apply. */
export function labelOf({ name, replaces, importedBy }: Instructions): string {
  if (importedBy) return `${name} (imported by ${importedBy})`;
  return replaces ? `${name} (replaces ${replaces})` : name;
}
