import { createProgram, runProgram } from "@mcp-cards/core/cli";
import { holdPort } from "../api/port.js";
import { openLibrary, type ServeOptions, serveBoth } from "../serve.js";
import { createRolecard } from "../server.js";
import { portOf } from "../settings.js";
import { addCardCommand } from "./card.js";
import { addExportCommand, addImportCommand } from "./exchange.js";
import { addInstallDshCommand } from "./install-dsh.js";
import { withFolderFlags, wrongUsage } from "./shared.js";
import { addBackupCommands, addMigrateCommand } from "./upkeep.js";

export async function runCommandLine(args: readonly string[]): Promise<void> {
  const { description, version } = createRolecard();
  const program = createProgram(
    "rolecard",
    `${description}.\nWith no command, it speaks MCP on stdio and serves its API on 127.0.0.1.`,
    version,
  );
  withFolderFlags(program)
    .option("--http", "serve the API alone, until stopped")
    .option(
      "--port <port>",
      'the API\'s port, or "off" (default: ROLECARD_MCP_HTTP_PORT, or 7182)',
    );
  // With an action of its own, the program would take a misspelt command for a stray argument.
  if (args[0]?.startsWith("-")) {
    program.action((flags: ServeOptions & { http?: boolean }) =>
      flags.http ? serveApi(flags) : serveBoth(flags),
    );
  }
  addImportCommand(program);
  addExportCommand(program);
  addCardCommand(program);
  addBackupCommands(program);
  addMigrateCommand(program);
  addInstallDshCommand(program);
  await runProgram(program, args);
}

async function serveApi(flags: ServeOptions): Promise<void> {
  const port = portOf(flags.port);
  if (port === undefined) {
    throw wrongUsage(
      ["--http needs a port, but the port is off.", "Give one with --port."],
      ["--http 需要端口，但端口已关闭。", "请用 --port 指定。"],
    );
  }
  const { stop } = await holdPort(openLibrary(flags), port);
  process.once("SIGINT", stop).once("SIGTERM", stop);
}
