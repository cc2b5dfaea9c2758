import { type Command, createProgram } from "@mcp-cards/core/cli";
import manifest from "../../package.json" with { type: "json" };
import { log } from "../operations/log.js";
import { addAccountCommands } from "./account.js";
import { addBackupCommands } from "./backup.js";

const SETTINGS = `
Settings, from the environment:
  HOST, PORT              where to listen (127.0.0.1, 7183)
  RELAY_DATA_DIR          the folder of the database (your data folder)
  DATABASE_URL            a PostgreSQL URL, to use instead of that folder
  RELAY_PUBLIC_URL        the URL that people use; required when exposed
  RELAY_TRUST_PROXY       the proxies whose forwarded headers count (none)
  RELAY_SENDS_PER_MINUTE  for each address or token (60; 0 lifts it)
  RELAY_INBOX_LIMIT       open cards in one inbox (10000; 0 lifts it)
  RELAY_RETENTION_DAYS    how long a resolved card is kept (for ever)
  RELAY_LOG_LEVEL         debug, info, warn, error or silent (info)
  RELAY_METRICS_TOKEN     the bearer token that opens /metrics (closed)`;

export function relayProgram(): Command {
  const program = createProgram(
    "relay",
    "Carries cards between people's agents. With no arguments it serves HTTP.",
    manifest.version,
  )
    .addHelpText("after", SETTINGS)
    .action(run);
  addAccountCommands(program);
  addBackupCommands(program);
  return program;
}

async function run(): Promise<void> {
  const { startRelay } = await import("../server.js");
  const { origin, setupUrl, close } = await startRelay();
  const signalled = new Promise((stop) => process.once("SIGINT", stop).once("SIGTERM", stop));
  console.log(`The relay is listening on ${origin}`);
  if (setupUrl) {
    console.log(`Create the first account with this one-time link: ${setupUrl}`);
    console.log("Or run: relay account add NAME");
  }
  log.info({ signal: await signalled }, "stopping");
  await close();
  log.info("stopped");
}
