import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { locked, PRIVATE } from "../files.js";
import { quoted, refusal } from "../language.js";
import { filesIn, isMarkdown, ownerOf } from "../roles/file-names.js";
import { replaceWithHistory, versionsOf } from "../roles/history.js";
import { checkName } from "../roles/names.js";
import { withCardsLocked } from "../roles/save.js";
import type { Folders } from "../settings.js";
import { nfc } from "../text.js";
import { backupsFolder, listBackups, STATE_FILES } from "./backup.js";

export interface Restored {
  from: string;
  /** The names of the files that differed. */
  changed: string[];
}

const belongsTo = (file: string, role: string): boolean => nfc(ownerOf(file) ?? "") === nfc(role);

/** Brings back a backup, the newest by default, or one role from it. Newer cards stay. */
export async function restoreBackup(
  folders: Folders,
  backup?: string,
  role?: string,
): Promise<Restored> {
  const from = join(backupsFolder(folders.state), chooseBackup(folders.state, backup));
  const only = role === undefined ? undefined : checkName(role);
  const all = filesIn(from);
  const cards = all.filter((file) => (only ? belongsTo(file, only) : ownerOf(file)));
  if (only && !cards.some(isMarkdown)) throw refusal("role_not_found.backup", from, quoted(only));

  const changed: string[] = [];
  const restoreFile = async (file: string, folder: string, options = {}): Promise<void> => {
    const content = readFileSync(join(from, file));
    if ((await replaceWithHistory(folders, join(folder, file), content, options)).changed)
      changed.push(file);
  };
  await withCardsLocked(folders, async () => {
    for (const file of cards) await restoreFile(file, folders.roles);
    // Companions from a later import of the same name must not stay attached to the restored card.
    const [restored, backedUp] = [new Set(cards.map(ownerOf)), new Set(cards)];
    for (const file of filesIn(folders.roles)) {
      if (isMarkdown(file) || backedUp.has(file) || !restored.has(ownerOf(file))) continue;
      await replaceWithHistory(folders, join(folders.roles, file), undefined);
      changed.push(file);
    }
  });
  for (const file of only ? [] : STATE_FILES.filter((one) => all.includes(one))) {
    await locked(join(folders.state, file), () => restoreFile(file, folders.state, PRIVATE));
  }
  return { from, changed };
}

/** Brings back the text that a role had before it was last replaced. */
export function restorePrevious(folders: Folders, role: string): Promise<Restored> {
  const name = checkName(role);
  return withCardsLocked(folders, async () => {
    const file =
      filesIn(folders.roles).find((one) => isMarkdown(one) && belongsTo(one, name)) ?? `${name}.md`;
    const from = versionsOf(folders, file).at(-1);
    if (!from) throw refusal("no_backup.previous", quoted(name));
    const path = join(folders.roles, file);
    const { changed } = await replaceWithHistory(folders, path, readFileSync(from));
    return { from, changed: changed ? [file] : [] };
  });
}

function chooseBackup(state: string, wanted: string | undefined): string {
  const names = listBackups(state);
  const chosen = wanted === undefined ? names[0] : names.find((name) => name === basename(wanted));
  if (chosen) return chosen;
  const what = wanted === undefined ? "" : ` ${quoted(wanted)}`;
  const choices = names.join(", ");
  throw refusal("no_backup", backupsFolder(state), what, choices);
}
