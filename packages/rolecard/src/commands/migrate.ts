import { defineSetting } from "@mcp-cards/core";
import { type Command, settingOption } from "@mcp-cards/core/cli";
import { pathSchema } from "@mcp-cards/core/internal";
import { t } from "../language.js";
import { type MigrateOptions, migrate } from "../roles/migrate.js";
import { foldersOf } from "../settings.js";
import { folderFlagsOf, withFolderFlags } from "./shared.js";

const source = defineSetting({
  variable: "QQ_BRIDGE_DIR",
  flag: "--source <folder>",
  description: "qq-bridge's folder.",
  schema: pathSchema,
  default: "c:/qq-bridge",
});

export function addMigrateCommand(program: Command): void {
  withFolderFlags(program.command("migrate"))
    .description("copy the cards and the current role from qq-bridge")
    .addOption(settingOption(source))
    .option("--dry-run", "report what would be copied, and write nothing")
    .option("--force", "replace existing cards and the current role")
    .action(async (flags: MigrateOptions & { source?: string }, command: Command) => {
      const folders = foldersOf(folderFlagsOf(command));
      const report = await migrate(folders, source.read(process.env, flags.source), flags);
      console.log(JSON.stringify(report, null, 2));
      if (report.error) {
        console.error(`rolecard: ${report.error}`);
        process.exitCode = 1;
        return;
      }
      const [copied, skipped] = [report.roles.copied.length, report.roles.skipped.length];
      const role = report.currentRole;
      console.log(t("migrate.done", report.dryRun, copied, skipped, role));
    });
}
