import { lstatSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { isObject, type JsonObject } from "@mcp-cards/core";
import {
  type DecodedText,
  encodeText,
  readText,
  withFileLock,
  writeFileAtomic,
} from "@mcp-cards/core/files";
import type { ConfigFile, FoundEntry, ServerEntry } from "./entry.js";
import type { Syntax } from "./syntax/syntax.js";

const MAX_CONFIG_BYTES = 4 * 2 ** 20;

/** A file's text on either side of a change. They are equal when there was nothing to do. */
export interface Edit {
  before: string;
  after: string;
}

export interface EditOptions {
  /** Works out the change and writes nothing. */
  dryRun?: boolean;
  /** Deletes a file that is left as if it had been created for the removed entries. */
  deleteIfEmpty?: boolean;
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

/** Whether `after` is what is left of a new file once its one entry is removed. */
function isEmptied({ path, format }: ConfigFile, after: string): boolean {
  const text = format.add({ path, text: "" }, { name: "a", command: "a", args: [] });
  // OpenCode adds this line to each file that it reads.
  return after.replace(/\n {2}"\$schema": "[^"]*",/, "") === format.remove({ path, text }, "a");
}

/** A host's settings as plain values. Empty if there is no such file. */
export function readSettings(path: string, syntax: Syntax): JsonObject {
  const settings = syntax.read({ path, text: read({ path, format: syntax }).text });
  return isObject(settings) ? settings : {};
}

function read({ path, format }: { path: string; format: { maxBytes?: number } }): DecodedText {
  const missing: DecodedText = { text: "", encoding: { charset: "utf-8", bom: false } };
  return readText(path, { maxBytes: format.maxBytes ?? MAX_CONFIG_BYTES }) ?? missing;
}

async function edit(
  file: ConfigFile,
  change: (text: string) => string,
  { dryRun, deleteIfEmpty }: EditOptions,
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
    const isEmpty = deleteIfEmpty && isEmptied(file, after) && lstatSync(path).isFile();
    if (isEmpty) rmSync(path);
    else await writeFileAtomic(path, encodeText(after, encoding));
    return { before: text, after };
  });
}
