import { createProgram, listSettings, runProgram } from "@mcp-cards/core/cli";
import { BRIEF, httpMailbox } from "./client/http-mailbox.js";
import { login, logout } from "./login.js";
import { manifest } from "./manifest.js";
import { connectionFrom } from "./settings/connection.js";

export async function runCommandLine(args: readonly string[]): Promise<void> {
  const program = createProgram(
    manifest.name,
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
  await runProgram(listSettings(program, manifest.settings), args);
}
