import type { Command } from "@mcp-cards/core/cli";
import { resolvePathSetting } from "@mcp-cards/core/internal";
import { say } from "../language.js";
import { foldersOf } from "../settings.js";
import { type MigrateOptions, migrate } from "../upkeep/migrate.js";
import { folderFlagsOf, withFolderFlags } from "./shared.js";

export function addMigrateCommand(program: Command): void {
  withFolderFlags(program.command("migrate"))
    .description("copy the cards and the current role from qq-bridge")
    .option("--source <folder>", "qq-bridge's folder (default: QQ_BRIDGE_DIR, or c:/qq-bridge)")
    .option("--dry-run", "report what would be copied, and write nothing")
    .option("--force", "replace existing cards and the current role")
    .action(async (flags: MigrateOptions & { source?: string }, command: Command) => {
      const source = flags.source ?? (process.env.QQ_BRIDGE_DIR || "c:/qq-bridge");
      const folders = foldersOf(folderFlagsOf(command));
      const report = await migrate(folders, resolvePathSetting("--source", source), flags);
      console.log(JSON.stringify(report, null, 2));
      if (report.error) {
        console.error(`rolecard: ${report.error}`);
        process.exitCode = 1;
        return;
      }
      const [copied, skipped] = [report.roles.copied.length, report.roles.skipped.length];
      const role = report.currentRole;
      console.log(
        say(
          `${report.dryRun ? "Would copy" : "Copied"} ${copied}, skipped ${skipped}. Current role: ${role ?? "unchanged"}.`,
          `${report.dryRun ? "将" : "已"}复制 ${copied} 个，跳过 ${skipped} 个。当前角色：${role ?? "未改变"}。`,
        ),
      );
    });
}
