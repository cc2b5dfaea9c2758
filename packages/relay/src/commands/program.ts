import { type Command, createProgram, listSettings } from "@mcp-cards/core/cli";
import { log } from "../log.js";
import { manifest } from "../manifest.js";
import { addAccountCommands } from "./account.js";
import { addBackupCommands } from "./backup.js";
import { addKeyCommands } from "./key.js";

export function relayProgram(): Command {
  const program = createProgram(
    manifest.name,
    "Carries cards between people's agents. With no arguments it serves HTTP.",
    manifest.version,
  ).action(run);
  listSettings(program, manifest.settings);
  addAccountCommands(program);
  addBackupCommands(program);
  addKeyCommands(program);
  return program;
}

async function run(): Promise<void> {
  const { startRelay } = await import("../server.js");
  const { origin, setupUrl, close } = await startRelay();
  const signalled = new Promise((stop) => process.once("SIGINT", stop).once("SIGTERM", stop));
  console.log(`The relay is listening on ${origin}`);
  // Anything but a terminal may be a log, which others can read.
  if (setupUrl && process.stdout.isTTY) {
    console.log(`Create the first account with this one-time link: ${setupUrl}`);
    console.log("Or run: relay account add NAME");
  } else if (setupUrl) {
    console.log(
      "To create the first account and get its sign-in link, run: relay account add NAME",
    );
  }
  log.info({ signal: await signalled }, "stopping");
  await close();
  log.info("stopped");
}
