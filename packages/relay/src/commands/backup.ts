import { counted } from "@mcp-cards/core";
import type { Command } from "@mcp-cards/core/cli";
import { resolvePathSetting } from "@mcp-cards/core/internal";
import { backUp } from "../backup/backup.js";
import type { Summary } from "../backup/format.js";
import { type Restored, restore } from "../backup/restore.js";
import { settingsFrom } from "../settings.js";

const contents = ({ accounts, cards }: Summary): string =>
  `${counted(accounts, "account")} and ${counted(cards, "card")}`;

function restoredText(done: Restored): string {
  const { createdAt, ended, signIns, disabled } = done;
  const lines = [`Restored ${contents(done)}, as of ${createdAt}.`];
  if (ended > 0) {
    lines.push(
      `What was revoked since then cannot be known for ${counted(ended, "account")}, so their passwords and agent`,
      "tokens no longer work, and their addresses are paused until they turn them back on.",
      "If you are only moving a stopped relay, restore into an empty database with --move instead.",
    );
  }
  if (signIns.length > 0) {
    lines.push(
      "Give each person their one-time link, unless their account was deleted or disabled since:",
      ...signIns.map(({ name, signInUrl }) => `  ${name}\t${signInUrl}`),
    );
  }
  if (disabled.length > 0) {
    lines.push(
      "The database that was replaced no longer had these accounts, so they are disabled:",
      ...disabled.map((name) => `  ${name}`),
      "To bring one back, run `relay account enable NAME` and `relay account reset NAME`.",
    );
  }
  return lines.join("\n");
}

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
    .option("--force", "replace the accounts and cards that are there; what was revoked stays so")
    .option("--move", "keep every credential, for a relay that has not run since the backup")
    .option("--json", "print JSON")
    .action(async (file: string, { json, ...options }: Record<string, boolean | undefined>) => {
      const path = resolvePathSetting("FILE", file);
      const done = await restore(settingsFrom(process.env), path, options);
      console.log(json ? JSON.stringify(done) : restoredText(done));
    });
}
