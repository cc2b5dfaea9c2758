import { type Command, createProgram, listVariables } from "@mcp-cards/core/cli";
import manifest from "../../package.json" with { type: "json" };
import { log } from "../log.js";
import { addAccountCommands } from "./account.js";
import { addBackupCommands } from "./backup.js";

const VARIABLES = {
  "HOST, PORT": "Where to listen: 127.0.0.1 and 7183 by default. The relay speaks plain HTTP.",
  RELAY_DATA_DIR:
    "The folder of relay.db, on a local disk; by default mcp-cards/relay in your data folder.",
  DATABASE_URL: "A PostgreSQL URL, to use in place of that folder.",
  RELAY_PUBLIC_URL:
    "The origin that people use. Required when HOST is not loopback, and behind a proxy. Other Host names are refused.",
  RELAY_TRUST_PROXY:
    'Addresses, CIDR ranges or "loopback", with commas: the callers whose forwarded headers count.',
  RELAY_SENDS_PER_MINUTE:
    "For each agent token, and for each address used without one: 60 by default. 0 lifts it.",
  RELAY_INBOX_LIMIT:
    "Open cards in one inbox: 10,000 by default. One address, or one account's replies, may fill a tenth. 0 lifts it.",
  RELAY_RETENTION_DAYS: "How long a resolved card is kept; by default, for ever.",
  RELAY_AGENT_COMMAND: "The program that people's set-up commands launch.",
  RELAY_ALLOW_NETWORKS:
    "CIDR ranges, with commas, in which the relay may reach private addresses and use plain HTTP.",
  RELAY_ALLOW_RELAYS:
    'The only relays to exchange cards with, by host, with commas; "*.example.com" stands for those below it, and "none" for no relay. By default, any.',
  RELAY_DENY_RELAYS: "Relays to exchange no cards with, written the same way.",
  RELAY_SMTP_URL:
    "The mail server for notices, as smtp://USER:PASSWORD@HOST:587 or smtps://HOST. Without it, the relay sends no e-mail.",
  RELAY_MAIL_FROM: "The sender of that e-mail; by default relay@ and the relay's host name.",
  RELAY_LOG_LEVEL: "debug, info (the default), warn, error or silent.",
  RELAY_METRICS_TOKEN: "The bearer token that opens /metrics.",
};

export function relayProgram(): Command {
  const program = createProgram(
    "relay",
    "Carries cards between people's agents. With no arguments it serves HTTP.",
    manifest.version,
  ).action(run);
  listVariables(program, VARIABLES);
  addAccountCommands(program);
  addBackupCommands(program);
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
