import { existsSync, lstatSync, rmSync } from "node:fs";
import { isObject, type JsonObject } from "@mcp-cards/core";
import {
  type DecodedText,
  encodeText,
  readText,
  withFileLock,
  writeFileAtomic,
} from "@mcp-cards/core/files";
import { emptyContainers, isBlank, withoutEmptyContainers } from "./containers.js";
import type { ConfigFile, FoundEntry, ServerEntry } from "./entry.js";
import {
  createFolders,
  emptyLine,
  readRecord,
  removeCreatedFolders,
  updateRecord,
} from "./install-record.js";
import type { Path, Syntax } from "./syntax/syntax.js";

const MAX_CONFIG_BYTES = 4 * 2 ** 20;

/** A file's text on either side of a change. They are equal when there was nothing to do. */
export interface Edit {
  before: string;
  after: string;
}

export interface EditOptions {
  /** Works out the change and writes nothing. */
  dryRun?: boolean;
  /**
   * Deletes a file that is left with nothing in it, and the folders that an edit with this option
   * created for it. A file that was there, and empty, before its first entry stays.
   */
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

export const addEntry = (
  file: ConfigFile,
  entry: ServerEntry,
  options?: EditOptions,
): Promise<Edit> => editEntries(file, { add: [entry] }, options);

export const removeEntry = (file: ConfigFile, name: string, options?: EditOptions): Promise<Edit> =>
  editEntries(file, { remove: [name] }, options);

/** A host's settings as plain values. Empty if there is no such file. */
export function readSettings(path: string, syntax: Syntax): JsonObject {
  const settings = syntax.read({ path, text: read({ path, format: syntax }).text });
  return isObject(settings) ? settings : {};
}

function read({ path, format }: { path: string; format: { maxBytes?: number } }): DecodedText {
  const missing: DecodedText = { text: "", encoding: { charset: "utf-8", bom: false } };
  return readText(path, { maxBytes: format.maxBytes ?? MAX_CONFIG_BYTES }) ?? missing;
}

interface Plan extends Edit {
  deletes?: boolean;
  /** Lines to add to the install record, and lines that it no longer needs. */
  record?: [added: string[], removed: string[]];
}

/** What a change empties is removed, unless the person had it empty before the first entry. */
function plan(
  { path, format }: ConfigFile,
  before: string,
  change: (text: string) => string,
  deleteIfEmpty = false,
): Plan {
  const changed = change(before);
  if (changed === before) return { before, after: before };
  const emptyIn = (text: string): string[] =>
    emptyContainers(format, { path, text }).map((keys) => emptyLine(path, keys));
  const stats = lstatSync(path, { throwIfNoEntry: false });
  const wasEmpty = existsSync(path) ? emptyIn(before) : [];
  // Lines about a file that has since been deleted no longer hold.
  const kept = new Set(stats ? [...readRecord(), ...wasEmpty] : []);
  const isKept = (keys: Path): boolean => kept.has(emptyLine(path, keys));

  const pruned = withoutEmptyContainers(format, { path, text: changed }, isKept);
  const isUnwanted = isBlank(pruned) && !isKept([]);
  // A file that stays keeps its empty map, since a host may refuse a file that has none.
  const deletes = isUnwanted && deleteIfEmpty && stats?.isFile();
  const after = isUnwanted && !deletes ? changed : pruned;
  const all = [[], ...(format.containers?.paths ?? [])].map((keys) => emptyLine(path, keys));
  return { before, after, deletes, record: [wasEmpty, stats ? emptyIn(after) : all] };
}

async function edit(
  file: ConfigFile,
  change: (text: string) => string,
  { dryRun, deleteIfEmpty }: EditOptions,
): Promise<Edit> {
  // Tried first without the lock, so that a refusal or an idle edit creates no folder.
  const first = plan(file, read(file).text, change, deleteIfEmpty);
  if (dryRun || first.after === first.before) return { before: first.before, after: first.after };

  const { path } = file;
  const folders = createFolders(path);
  const { before, after, deletes } = await withFileLock(path, async () => {
    const { text, encoding } = read(file);
    const planned = text === first.before ? first : plan(file, text, change, deleteIfEmpty);
    const [added = [], removed = []] = planned.record ?? [];
    await updateRecord(deleteIfEmpty ? [...added, ...folders] : added, []);
    if (planned.deletes) rmSync(path);
    else await writeFileAtomic(path, encodeText(planned.after, encoding));
    await updateRecord([], removed);
    return planned;
  });
  if (deletes) await updateRecord([], removeCreatedFolders(path, readRecord()));
  return { before, after };
}
