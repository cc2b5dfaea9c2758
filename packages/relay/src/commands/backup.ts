import { counted } from "@mcp-cards/core";
import type { Command } from "@mcp-cards/core/cli";
import { resolvePathSetting } from "@mcp-cards/core/files";
import { backUp } from "../backup/backup.js";
import type { Summary } from "../backup/format.js";
import { restore } from "../backup/restore.js";
import { settingsFrom } from "../settings.js";

const contents = ({ accounts, cards }: Summary): string =>
  `${counted(accounts, "account")} and ${counted(cards, "card")}`;

const warning = ({ createdAt }: Summary): string =>
  `Warning: this backup is from ${createdAt}.
Whatever was revoked, blocked, disabled, deleted or changed since is back as it was, including
tokens, addresses and passwords. Ask everyone to check theirs. Everyone is signed out, one-time
links no longer work, and every agent token is marked as having read outside text.`;

export function addBackupCommands(program: Command): void {
  program
    .command("backup <file>")
    .description("write the accounts and cards to a new file, while the relay runs")
    .option("--json", "print JSON")
    .action(async (file: string, { json }: { json?: boolean }) => {
      const done = await backUp(settingsFrom(process.env), resolvePathSetting("FILE", file));
      console.log(json ? JSON.stringify(done) : `Saved ${contents(done)} to ${done.file}.`);
    });
  program
    .command("restore <file>")
    .description("fill an empty SQLite or PostgreSQL database from a backup of either")
    .option("--force", "replace the accounts and cards that are there")
    .option("--json", "print JSON")
    .action(async (file: string, { json, force }: { json?: boolean; force?: boolean }) => {
      const path = resolvePathSetting("FILE", file);
      const done = await restore(settingsFrom(process.env), path, { force });
      console.log(json ? JSON.stringify(done) : `Restored ${contents(done)}.`);
      console.error(warning(done));
    });
}
