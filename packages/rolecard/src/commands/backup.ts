import type { Command } from "@mcp-cards/core/cli";
import { backUp, listBackups } from "../backup/backup.js";
import { restoreBackup, restorePrevious } from "../backup/restore.js";
import { t, usageRefusal } from "../language.js";
import { foldersOf } from "../settings.js";
import { folderFlagsOf, withFolderFlags } from "./shared.js";

interface RestoreFlags {
  list?: boolean;
  role?: string;
  previous?: boolean;
}

export function addBackupCommands(program: Command): void {
  withFolderFlags(program.command("backup"))
    .description("copy the cards and the chosen roles; the seven newest backups are kept")
    .action(async (_flags: object, command: Command) => {
      const folders = foldersOf(folderFlagsOf(command));
      const made = await backUp(folders);
      console.log(
        made ? t("backup.made", made.path, made.cards) : t("backup.no_cards", folders.roles),
      );
    });

  withFolderFlags(program.command("restore"))
    .description("bring back a backup; what it replaces is kept in the history")
    .argument("[backup]", "a name from --list (default: the newest)")
    .option("--list", "list the backups, newest first")
    .option("--role <name>", "bring back only this card")
    .option("--previous", "with --role: the text from before its last save, not a backup")
    .action(restore);
}

async function restore(
  backup: string | undefined,
  flags: RestoreFlags,
  command: Command,
): Promise<void> {
  const folders = foldersOf(folderFlagsOf(command));
  const { list, role, previous } = flags;
  if (list) {
    for (const name of listBackups(folders.state)) console.log(name);
    return;
  }
  if (previous && (role === undefined || backup !== undefined)) {
    throw usageRefusal("invalid_option.previous");
  }
  const { from, changed } = await (previous
    ? restorePrevious(folders, role ?? "")
    : restoreBackup(folders, backup, role));
  console.log(changed.length > 0 ? t("restore.done", from, changed) : t("restore.unchanged", from));
}
