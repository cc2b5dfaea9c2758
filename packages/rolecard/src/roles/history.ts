import { mkdirSync, rmSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { readBytes, writeFileAtomic } from "@mcp-cards/core/files";
import { PRIVATE } from "../files.js";
import { MAX_IMPORT_BYTES } from "../limits.js";
import type { Folders } from "../settings.js";
import { filesIn } from "./file-names.js";

const VERSIONS_KEPT = 50;

const folderFor = ({ state }: Folders, file: string): string => join(state, "history", file);

/** The paths of a file's earlier versions, oldest first. */
export function versionsOf(folders: Folders, file: string): string[] {
  const folder = folderFor(folders, file);
  return filesIn(folder)
    .filter((name) => /^\d+\.\w+$/.test(name))
    .sort((one, other) => Number.parseInt(one, 10) - Number.parseInt(other, 10))
    .map((name) => join(folder, name));
}

export interface Replacement {
  changed: boolean;
  /** Where the earlier content is now, if there was any. */
  previous?: string;
}

/** Writes a file, or without `content` deletes it, once its earlier bytes are safe. Hold its lock. */
export async function replaceWithHistory(
  folders: Folders,
  path: string,
  content: Buffer | undefined,
  options: { mode?: number } = {},
): Promise<Replacement> {
  const old = readBytes(path, { maxBytes: MAX_IMPORT_BYTES });
  if (old && content ? old.equals(content) : old === content) return { changed: false };
  const previous = old && (await keep(folders, basename(path), old));
  if (content) await writeFileAtomic(path, content, options);
  else rmSync(path);
  return { changed: true, previous };
}

async function keep(folders: Folders, file: string, bytes: Buffer): Promise<string> {
  const versions = versionsOf(folders, file);
  const number = Number.parseInt(basename(versions.at(-1) ?? "0"), 10) + 1;
  const path = join(folderFor(folders, file), `${String(number).padStart(4, "0")}${extname(file)}`);
  mkdirSync(folderFor(folders, file), { recursive: true });
  await writeFileAtomic(path, bytes, PRIVATE);
  for (const old of versions.slice(0, 1 - VERSIONS_KEPT)) rmSync(old);
  return path;
}
