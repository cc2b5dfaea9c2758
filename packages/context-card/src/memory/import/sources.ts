// Reads what is to be imported. Its name and content tell its kind.

import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { fileNotFound, formatBytes, readText } from "@mcp-cards/core/files";
import { isFolder } from "@mcp-cards/core/internal";
import { tooLarge } from "../../project/parse-errors.js";
import { readFafm } from "../fafm/file.js";
import { bulletEntries } from "./bullets.js";
import type { Entry } from "./entry.js";
import { INDEX_FILE, namedNote, noteEntries, notesIn } from "./notes-folder.js";
import { graphEntries } from "./server-memory.js";

const MAX_IMPORT_BYTES = 32 * 2 ** 20;
// Under this heading, Gemini CLI's save_memory tool wrote into a file of instructions.
const GEMINI_HEADING = "Gemini Added Memories";

export function* entriesAt(paths: readonly string[]): Generator<Entry> {
  let bytes = 0;
  for (const given of paths) {
    const notes = isFolder(given) ? notesIn(given) : linkedNotes(given);
    const siblings = notes && new Set(notes.map((path) => basename(path)));
    for (const path of notes ?? [given]) {
      const text = textOf(path);
      const { size, mtime } = statSync(path);
      bytes += size;
      if (bytes > MAX_IMPORT_BYTES)
        throw tooLarge(given, `${formatBytes(MAX_IMPORT_BYTES)} in all`, "Import it in parts.");
      // Dated by its file, so that an old note does not overrule a newer fact.
      const origin = {
        date: mtime.toISOString(),
        file: path === given ? undefined : basename(path),
      };
      for (const entry of entriesIn(text, path, siblings)) yield { ...origin, ...entry };
    }
  }
}

function textOf(path: string): string {
  const text = readText(path, { maxBytes: MAX_IMPORT_BYTES })?.text;
  if (text === undefined) throw fileNotFound(path);
  return text.replace(/\r\n?/g, "\n");
}

/** For a MEMORY.md: that file and the notes beside it that it links to. */
function linkedNotes(path: string): string[] | undefined {
  if (basename(path) !== INDEX_FILE) return undefined;
  const links = new Set(textOf(path).match(/(?<=\]\((?:\.\/)?)[^()\s/]{1,300}(?=\))/g));
  const linked = notesIn(dirname(path)).filter((note) => links.has(basename(note)));
  return linked.length > 0 ? [path, ...linked] : undefined;
}

function entriesIn(text: string, path: string, siblings?: ReadonlySet<string>): Iterable<Entry> {
  if (/\.fafm$/i.test(path))
    return readFafm(Buffer.from(text), path).facts.map((fact) => ({
      tags: [],
      date: undefined,
      ...fact,
    }));
  if (!siblings && (/\.jsonl?$/i.test(path) || text.trimStart().startsWith("{")))
    return graphEntries(text, path);
  const note = namedNote(text, path);
  if (note) return note.text ? [note] : [];
  const entries = siblings ? noteEntries(text, path, siblings) : bulletEntries(text, path);
  const saved = entries.filter(({ tags }) => tags[0] === GEMINI_HEADING);
  return saved.length > 0 ? saved.map((entry) => ({ ...entry, tags: [] })) : entries;
}
