import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { writeFileAtomic } from "@mcp-cards/core/files";
import { tokenPath } from "../api/token.js";
import { entriesOf, locked, PRIVATE } from "../files.js";
import { CONVERSATIONS_FILE, GLOBAL_FILE, PROJECTS_FILE } from "../roles/choices.js";
import { filesIn, isMarkdown, isReadme, ownerOf } from "../roles/file-names.js";
import type { Folders } from "../settings.js";

const BACKUPS_KEPT = 7;
const COPIES_AT_ONCE = 32;
const BACKUP_NAME = /^roles-\d{8}-\d{6}$/;
const UNFINISHED = ".unfinished-";

export const STATE_FILES = [GLOBAL_FILE, CONVERSATIONS_FILE, PROJECTS_FILE];
export const backupsFolder = (state: string): string => join(state, "backups");

/** The backups' names, newest first. */
export function listBackups(state: string): string[] {
  const folder = backupsFolder(state);
  return entriesOf(folder)
    .filter((entry) => entry.isDirectory() && BACKUP_NAME.test(entry.name))
    .map(({ name }) => ({ name, time: statSync(join(folder, name)).mtimeMs }))
    .sort((one, other) => other.time - one.time || other.name.localeCompare(one.name))
    .map(({ name }) => name);
}

/** Copies the cards and the choices to a new folder. With no cards it does nothing. */
export async function backUp({
  roles,
  state,
}: Folders): Promise<{ path: string; cards: number } | undefined> {
  const files = filesIn(roles).filter((file) => ownerOf(file) && !isReadme(file));
  const cards = files.filter(isMarkdown).length;
  if (cards === 0) return undefined;

  const folder = backupsFolder(state);
  return locked(folder, async () => {
    const remove = (name: string): void => rmSync(join(folder, name), { recursive: true });
    for (const { name } of entriesOf(folder)) if (name.startsWith(UNFINISHED)) remove(name);
    // A backup gets its name only once it is whole, so half of one never pushes out a good one.
    const staged = join(folder, UNFINISHED + randomBytes(6).toString("hex"));
    mkdirSync(staged, { recursive: true, mode: 0o700 });
    const choices = STATE_FILES.map((file) => join(state, file)).filter((path) => existsSync(path));
    await copyInto(staged, [...files.map((file) => join(roles, file)), ...choices]);
    const path = join(folder, freeName(listBackups(state)));
    renameSync(staged, path);

    if (existsSync(tokenPath(state))) {
      const token = readFileSync(tokenPath(state));
      await writeFileAtomic(join(folder, "http-token.bak"), token, PRIVATE);
    }
    const older = listBackups(state).filter((name) => name !== basename(path));
    older.slice(BACKUPS_KEPT - 1).forEach(remove);
    return { path, cards };
  });
}

/** Returns once the copies are on disk. Files that are flushed together share the wait. */
async function copyInto(folder: string, [last = "", ...rest]: string[]): Promise<void> {
  const copyOf = (path: string): string => join(folder, basename(path));
  const copy = async (path: string): Promise<void> =>
    writeFile(copyOf(path), readFileSync(path), { flush: true });
  while (rest.length > 0) await Promise.all(rest.splice(0, COPIES_AT_ONCE).map(copy));
  // This also flushes the folder's list of names.
  await writeFileAtomic(copyOf(last), readFileSync(last));
}

// A second backup within one second takes the next second's name.
function freeName(taken: string[]): string {
  for (let time = Date.now(); ; time += 1000) {
    const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
    const name = `roles-${local.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-")}`;
    if (!taken.includes(name)) return name;
  }
}
