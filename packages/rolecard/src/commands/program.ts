import { createProgram, listSettings, runProgram, settingOption } from "@mcp-cards/core/cli";
import { listenApi } from "../api/port.js";
import { usageRefusal } from "../language.js";
import { manifest } from "../manifest.js";
import { openLibrary, type ServeOptions, serveStdioAndApi } from "../serve.js";
import { settings } from "../settings.js";
import { addBackupCommands } from "./backup.js";
import { addCardCommand } from "./card.js";
import { addExportCommand } from "./export.js";
import { addImportCommand } from "./import.js";
import { addInstallDshCommand } from "./install-dsh.js";
import { addMigrateCommand } from "./migrate.js";
import { withFolderFlags } from "./shared.js";

export async function runCommandLine(args: readonly string[]): Promise<void> {
  const { name, description, version } = manifest;
  const program = createProgram(
    name,
    `${description}.\nWith no command, it speaks MCP on stdio and serves its API on 127.0.0.1.`,
    version,
  );
  withFolderFlags(program)
    .option("--http", "serve the API alone, until stopped")
    .addOption(settingOption(settings.port));
  // With an action of its own, the program would take a misspelt command for a stray argument.
  if (args[0]?.startsWith("-")) {
    program.action((flags: ServeOptions & { http?: boolean }) =>
      flags.http ? serveApi(flags) : serveStdioAndApi(flags),
    );
  }
  listSettings(program, settings);
  addImportCommand(program);
  addExportCommand(program);
  addCardCommand(program);
  addBackupCommands(program);
  addMigrateCommand(program);
  addInstallDshCommand(program);
  await runProgram(program, args);
}

async function serveApi(flags: ServeOptions): Promise<void> {
  const port = settings.port.read(process.env, flags.port);
  if (port === false) throw usageRefusal("invalid_option.http");
  const { stop } = await listenApi(openLibrary(flags), port);
  process.once("SIGINT", stop).once("SIGTERM", stop);
}
