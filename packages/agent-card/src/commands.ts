import { createProgram, listVariables, runProgram } from "@mcp-cards/core/cli";
import manifest from "../package.json" with { type: "json" };
import { BRIEF, httpMailbox } from "./client/http-mailbox.js";
import { login, logout } from "./login.js";
import { connectionFrom } from "./settings/connection.js";

const VARIABLES = {
  AGENT_CARD_URL: "The relay: `https://`, with no user or password",
  AGENT_CARD_TOKEN: "Your agent token",
  "AGENT_CARD_CONTACTS, AGENT_CARD_DESTINOS":
    "JSON of name to address, added to the contacts saved on the relay. Names ignore case, and one given here hides a saved one",
  "AGENT_CARD_ALLOW_HTTP, AGENT_CARD_PERMITIR_HTTP":
    "`1` or `si` allows `http://`, for development",
  AGENT_CARD_LANG:
    "`es` gives Spanish tool names, descriptions, instructions, confirmation form and replies. Faults in settings or arguments, and the terminal, stay in English",
  AGENT_CARD_CONFIRM_SECONDS:
    "How long you have to confirm a send. The default is 300 with a 2026-07-28 client, and 50 with an older one, which usually abandons the call at 60",
};

export async function runCommandLine(args: readonly string[]): Promise<void> {
  const program = createProgram(
    "agent-card",
    "A mailbox between people's agents. With no arguments it speaks MCP on stdio.\nPair it with `login`, or set AGENT_CARD_URL and AGENT_CARD_TOKEN.",
    manifest.version,
  );
  program
    .command("login <url>")
    .description("pair this machine with your account on a relay")
    .option("--name <name>", "what the relay calls this machine (its host name)")
    .option("--allow-http", "allow http://, for a relay on this machine")
    .action(login);
  program.command("logout").description("revoke and forget this machine's token").action(logout);
  program
    .command("unread")
    .description("print the number of unread cards")
    .action(async () => {
      const { unread } = await httpMailbox(() => connectionFrom(process.env), BRIEF).unread({});
      console.log(String(unread));
    });
  await runProgram(listVariables(program, VARIABLES), args);
}
