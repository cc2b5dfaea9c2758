// What a host's file cannot tell a later removal: which folders we created, and which empty files,
// maps and lists were the person's. It is kept outside that file, where no formatter reaches it.
import { existsSync, mkdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { readBytes, userDataPath, withFileLock, writeFileAtomic } from "@mcp-cards/core/files";
import { realPathOf } from "@mcp-cards/core/internal";
import type { Path } from "./syntax/syntax.js";

const MAX_BYTES = 4 * 2 ** 20;

const recordPath = (): string => userDataPath("install-record.jsonl");

export const emptyLine = (file: string, keys: Path): string =>
  JSON.stringify({ wasEmpty: realPathOf(file), keys });
const folderLine = (folder: string): string => JSON.stringify({ created: folder });

/** Damaged lines are skipped, and dropped at the next write. They cost only some tidying up. */
export const readRecord = (): Set<string> =>
  new Set(
    readBytes(recordPath(), { maxBytes: MAX_BYTES })
      ?.toString()
      .match(/\{".*\}$/gm),
  );

/** Makes the folders above `file`, and gives the record's lines for those that were missing. */
export function createFolders(file: string): string[] {
  const lines: string[] = [];
  for (let at = dirname(file); at !== dirname(at) && !existsSync(at); at = dirname(at))
    lines.push(folderLine(at));
  mkdirSync(dirname(file), { recursive: true });
  return lines;
}

/** Removes the empty folders above `file` that we created, and gives their lines. */
export function removeCreatedFolders(file: string, record: Set<string>): string[] {
  const lines: string[] = [];
  for (let at = dirname(file); record.has(folderLine(at)); at = dirname(at)) {
    try {
      rmdirSync(at);
    } catch {
      // Something else is in it by now.
      break;
    }
    lines.push(folderLine(at));
  }
  return lines;
}

/** A record that is left with nothing but its own folders is deleted, and they with it. */
export async function updateRecord(added: string[], removed: string[]): Promise<void> {
  const known = readRecord();
  if (added.every((line) => known.has(line)) && !removed.some((line) => known.has(line))) return;
  const path = recordPath();
  const created = createFolders(path);
  const last = await withFileLock(path, async () => {
    const record = new Set([...readRecord(), ...created, ...added]);
    for (const line of removed) record.delete(line);
    const others = new Set(record);
    for (let at = path; at !== dirname(at); at = dirname(at)) others.delete(folderLine(at));
    if (others.size > 0) return void (await writeFileAtomic(path, `${[...record].join("\n")}\n`));
    rmSync(path, { force: true });
    return record;
  });
  if (last) removeCreatedFolders(path, last);
}
