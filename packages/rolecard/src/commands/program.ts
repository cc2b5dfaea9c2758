import { createProgram, listVariables, runProgram } from "@mcp-cards/core/cli";
import { holdPort } from "../api/port.js";
import { openLibrary, type ServeOptions, serveBoth } from "../serve.js";
import { createRolecard } from "../server.js";
import { portOf } from "../settings.js";
import { addBackupCommands } from "./backup.js";
import { addCardCommand } from "./card.js";
import { addExportCommand } from "./export.js";
import { addImportCommand } from "./import.js";
import { addInstallDshCommand } from "./install-dsh.js";
import { addMigrateCommand } from "./migrate.js";
import { withFolderFlags, wrongUsage } from "./shared.js";

const VARIABLES = {
  ROLECARD_MCP_ROLES_DIR:
    "The folder of cards; by default mcp-cards/rolecard/roles in your data folder, where the first run puts example.md.",
  ROLECARD_MCP_DATA_DIR:
    'Used when the above is not set: the folder of cards, or its parent if it holds "roles".',
  ROLECARD_MCP_STATE_DIR:
    "The folder of state; by default mcp-cards/rolecard/state in your data folder.",
  ROLECARD_MCP_PROJECT:
    'The project\'s folder; by default the repository that the host started in. "off" gives no project roles, and one current role everywhere.',
  ROLECARD_MCP_HTTP_PORT: 'The API\'s port, 7182 by default, or "off".',
  ROLECARD_MCP_TOKEN: "The API's token, in place of the token file.",
  ROLECARD_MCP_LANG:
    '"zh" gives Chinese messages, and any other value English. By default, the locale decides.',
};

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
  listVariables(program, VARIABLES);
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
