import { createProgram, runProgram } from "@mcp-cards/core/cli";
import manifest from "../package.json" with { type: "json" };
import { httpMailbox, type Patience } from "./client/http-mailbox.js";
import { connectionFrom } from "./settings/connection.js";

// A status line must not hang on a relay that is away.
const BRIEF: Patience = { timeoutMs: 5000, backoffMs: [] };

export async function runCommand(args: readonly string[]): Promise<void> {
  const program = createProgram(
    "agent-card",
    "A mailbox between people's agents. With no arguments it speaks MCP on stdio.\nIt needs AGENT_CARD_URL and AGENT_CARD_TOKEN.",
    manifest.version,
  );
  program
    .command("unread")
    .description("print the number of unread cards")
    .action(async () => {
      const { unread } = await httpMailbox(() => connectionFrom(process.env), BRIEF).unread({});
      console.log(String(unread));
    });
  await runProgram(program, args);
}
