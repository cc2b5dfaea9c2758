import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import {
  type DecodedText,
  encodeText,
  readText,
  withFileLock,
  writeFileAtomic,
} from "@mcp-cards/core/files";
import type { ConfigFile, FoundEntry, ServerEntry } from "./entry.js";

const MAX_CONFIG_BYTES = 4 * 2 ** 20;

/** A file's text on either side of a change. They are equal when there was nothing to do. */
export interface Edit {
  before: string;
  after: string;
}

export interface EditOptions {
  /** Works out the change and writes nothing. */
  dryRun?: boolean;
}

export function listEntries(file: ConfigFile): FoundEntry[] {
  return file.format.list({ path: file.path, text: read(file).text });
}

export function findEntry(file: ConfigFile, name: string): FoundEntry | undefined {
  return listEntries(file).find(({ entry }) => entry.name === name);
}

/** Removes and adds several entries in one write: all of them, or none. */
export function editEntries(
  file: ConfigFile,
  { add = [], remove = [] }: { add?: readonly ServerEntry[]; remove?: readonly string[] },
  options: EditOptions = {},
): Promise<Edit> {
  const { path, format } = file;
  const change = (before: string): string =>
    add.reduce(
      (text, entry) => format.add({ path, text }, entry),
      remove.reduce((text, name) => format.remove({ path, text }, name), before),
    );
  return edit(file, change, options);
}

export function addEntry(
  file: ConfigFile,
  entry: ServerEntry,
  options: EditOptions = {},
): Promise<Edit> {
  return editEntries(file, { add: [entry] }, options);
}

export function removeEntry(
  file: ConfigFile,
  name: string,
  options: EditOptions = {},
): Promise<Edit> {
  return editEntries(file, { remove: [name] }, options);
}

function read({ path, format }: ConfigFile): DecodedText {
  const missing: DecodedText = { text: "", encoding: { charset: "utf-8", bom: false } };
  return readText(path, { maxBytes: format.maxBytes ?? MAX_CONFIG_BYTES }) ?? missing;
}

async function edit(
  file: ConfigFile,
  change: (text: string) => string,
  { dryRun }: EditOptions,
): Promise<Edit> {
  // Tried first without the lock, so that a refusal or an idle edit creates no folder.
  const { text: seen } = read(file);
  const planned = { before: seen, after: change(seen) };
  if (dryRun || planned.after === seen) return planned;

  const { path } = file;
  mkdirSync(dirname(path), { recursive: true });
  return withFileLock(path, async () => {
    const { text, encoding } = read(file);
    const after = text === seen ? planned.after : change(text);
    await writeFileAtomic(path, encodeText(after, encoding));
    return { before: text, after };
  });
}
