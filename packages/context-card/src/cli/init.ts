import type { Command } from "@mcp-cards/core/cli";
import { currentProject, say } from "./terminal.js";

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("write a starter agent.fafa")
    .option("--domain <domain>", "a domain of yours, for the agent's id")
    .action(async ({ domain }: { domain?: string }) => {
      const { writeStarter } = await import("../identity/starter.js");
      const path = await writeStarter((await currentProject()).root, domain);
      say(`Wrote ${path}. Edit it, then run "context-card card".`);
    });
}
