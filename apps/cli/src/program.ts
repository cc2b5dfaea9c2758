import {
  type Command,
  createProgram,
  listSettings,
  Option,
  repeatable,
  runProgram,
  wholeNumber,
} from "@mcp-cards/core/cli";
import { briefingSetting } from "@mcp-cards/core/internal";
import manifest from "../package.json" with { type: "json" };
import { hostIds } from "./choices.js";
import { SCOPES } from "./host-configs.js";
import { MANIFESTS } from "./manifests.js";
import { packageFolder } from "./package-folder.js";
import { tokenSetting } from "./serve/token.js";
import { type CommandName, LAUNCHER, SERVER_NAMES } from "./servers.js";

const EXAMPLES = `
Examples:
  mcp-cards install context-card rolecard --host cursor
  mcp-cards doctor
  mcp-cards context-card card`;

const NAMES = SERVER_NAMES.join(", ");

function onHosts(command: Command, defaultScope?: string): Command {
  const scope = new Option(
    "--scope <scope>",
    "your own settings, the project's (to commit), or your own for this project alone",
  );
  return command
    .option("--host <hosts>", `one or more, with commas: ${hostIds()}`, repeatable)
    .addOption(scope.choices(SCOPES).default(defaultScope));
}

export async function runLauncher(args: readonly string[]): Promise<void> {
  const program = createProgram(
    LAUNCHER,
    "Installs the mcp-cards servers in your MCP host, checks them, and runs them.",
    manifest.version,
  ).addHelpText("after", EXAMPLES);
  listSettings(program, { briefingSetting, tokenSetting });

  onHosts(program.command("install"), "user")
    .description("add servers to a host's settings")
    .argument("[servers...]", NAMES)
    .option("--together", "write one entry that runs them all in one process")
    .option(
      "--env <NAME=VALUE>",
      "a setting for the servers, never a secret; repeatable",
      repeatable,
    )
    .option("--force", "replace another program's entry of the same name")
    .option("--dry-run", "show the diff, and write nothing")
    .action(async (words, flags) => (await import("./install/install.js")).install(words, flags));
  onHosts(program.command("uninstall"), "user")
    .description("remove servers from a host's settings, and keep their data")
    .argument("<servers...>", NAMES)
    .option("--dry-run", "show the diff, and write nothing")
    .action(async (words, flags) =>
      (await import("./install/uninstall.js")).uninstall(words, flags),
    );
  program
    .command("link")
    .description("make the entries that a project has committed use this installation")
    .action(async () => (await import("./install/link.js")).link());
  onHosts(program.command("list"))
    .description("show where our servers are installed")
    .option("--json", "print JSON")
    .action(async (flags) => (await import("./list.js")).list(flags));
  onHosts(program.command("doctor"))
    .description("launch each installed server as its host would, and report")
    .option("--timeout <seconds>", "how long a server may take to start", wholeNumber(1, 600), 30)
    .option("--json", "print JSON")
    .action(async (flags) => (await import("./doctor/doctor.js")).doctor(flags));
  program
    .command("serve")
    .description("run several servers as one, on stdio")
    .argument("<servers...>", NAMES)
    .option(
      "--http",
      "serve Streamable HTTP on 127.0.0.1, behind MCP_CARDS_TOKEN or a token that it prints",
    )
    .option("--port <port>", "the port for --http (default: 3000)", wholeNumber(0, 65535))
    .action(async (words, flags) => (await import("./serve/serve.js")).serve(words, flags));
  // bin.ts runs this itself, unless it was typed at a terminal.
  program
    .command("hook")
    .description("what a host's hook runs, to brief the model; `install` sets it up")
    .allowExcessArguments()
    .action((_, command: Command) => command.help({ error: true }));
  program
    .command("demo")
    .description("show every server at work, in a temporary folder")
    .action(async () => (await import("./demo/demo.js")).demo());

  // bin.ts runs these itself. Only one that is not installed gets this far.
  program.commandsGroup("Each server's own command:");
  const relay = { name: "relay", purpose: "carrying agent-card's mail, over HTTP" };
  for (const { name, purpose } of [...Object.values(MANIFESTS), relay]) {
    program
      .command(name)
      .description(purpose)
      .helpOption(false)
      .allowUnknownOption()
      .allowExcessArguments()
      .action(() => void packageFolder(name as CommandName));
  }
  await runProgram(program, args.length > 0 ? args : ["--help"]);
}
