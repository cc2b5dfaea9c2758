import { createProgram, runProgram } from "@mcp-cards/core/cli";
import { serverInfo } from "../discovery/server-info.js";
import { serve } from "../serve.js";
import { addMemoryCommands } from "./memory.js";
import { addProjectCommands } from "./project.js";

const VARIABLES = `
Variables:
  MCP_CONTEXT_CARD_ROOT             the project's folder
  PORT, HOST                        serve HTTP there (HOST defaults to 127.0.0.1)
  MCP_CONTEXT_CARD_TOKEN            the bearer token for writes to an exposed server
  MCP_CONTEXT_CARD_PUBLISH_MEMORY   1 publishes project.fafm
  MCP_CONTEXT_CARD_ALLOWED_HOSTS    more Host names to accept
  MCP_CONTEXT_CARD_ALLOWED_ORIGINS  more web origins to accept
  MCP_CONTEXT_CARD_TRUST_PROXY      proxies whose X-Forwarded headers count`;

export function main(args: readonly string[]): Promise<void> {
  const program = createProgram(
    "context-card",
    `${serverInfo.description}\nWith no command it speaks MCP on stdio.`,
    serverInfo.version,
  )
    .option("--stdio", "serve on stdio, even with PORT or --http")
    .option("--http", "serve Streamable HTTP on PORT, or else 3000")
    .addHelpText("after", VARIABLES)
    .action(serve);
  addProjectCommands(program);
  addMemoryCommands(program);
  return runProgram(program, args);
}
