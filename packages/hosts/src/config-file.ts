import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import {
  type DecodedText,
  encodeText,
  readText,
  withFileLock,
  writeFileAtomic,
} from "@mcp-cards/core/files";
import type { ConfigFile, ConfigText, FoundEntry, ServerEntry } from "./entry.js";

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

export function findEntry({ path, format }: ConfigFile, name: string): FoundEntry | undefined {
  return format.find({ path, text: read(path).text }, name);
}

export function addEntry(
  { path, format }: ConfigFile,
  entry: ServerEntry,
  options: EditOptions = {},
): Promise<Edit> {
  return edit(path, (config) => format.add(config, entry), options);
}

export function removeEntry(
  { path, format }: ConfigFile,
  name: string,
  options: EditOptions = {},
): Promise<Edit> {
  return edit(path, (config) => format.remove(config, name), options);
}

function read(path: string): DecodedText {
  const missing: DecodedText = { text: "", encoding: { charset: "utf-8", bom: false } };
  return readText(path, { maxBytes: MAX_CONFIG_BYTES }) ?? missing;
}

async function edit(
  path: string,
  change: (config: ConfigText) => string,
  { dryRun }: EditOptions,
): Promise<Edit> {
  // Tried first without the lock, so that a refusal or an idle edit creates no folder.
  const { text: seen } = read(path);
  const planned = { before: seen, after: change({ path, text: seen }) };
  if (dryRun || planned.after === seen) return planned;

  mkdirSync(dirname(path), { recursive: true });
  return withFileLock(path, async () => {
    const { text, encoding } = read(path);
    const after = text === seen ? planned.after : change({ path, text });
    await writeFileAtomic(path, encodeText(after, encoding));
    return { before: text, after };
  });
}
