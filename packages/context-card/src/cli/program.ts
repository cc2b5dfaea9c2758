import { createProgram, listVariables, runProgram } from "@mcp-cards/core/cli";
import { serverInfo } from "../discovery/server-info.js";
import { serve } from "../serve.js";
import { addAuthorCommand } from "./author.js";
import { addCardCommand } from "./card.js";
import { addCatalogCommand } from "./catalog.js";
import { addInitCommand } from "./init.js";
import { addMemoryCommands } from "./memory.js";

const VARIABLES = {
  MCP_CONTEXT_CARD_ROOT: "The project's folder.",
  PORT: "A positive number serves HTTP on that port, unless a host speaks MCP on stdin.",
  HOST: "The address to bind; 127.0.0.1 by default. Any that is not loopback exposes the server.",
  MCP_CONTEXT_CARD_TRUST_PROXY:
    'Addresses, CIDR ranges or "loopback", whose X-Forwarded headers count. It exposes the server too.',
  MCP_CONTEXT_CARD_TOKEN:
    "The bearer token for private memory and writes over HTTP. By default each start makes a new one, and prints it.",
  MCP_CONTEXT_CARD_PUBLISH_MEMORY:
    "1 serves and lists project.fafm, and shows facts to callers without the token.",
  MCP_CONTEXT_CARD_ALLOWED_HOSTS: "More Host names to accept, separated by commas.",
  MCP_CONTEXT_CARD_ALLOWED_ORIGINS: "More web origins to accept, separated by commas.",
};

export function runCommandLine(args: readonly string[]): Promise<void> {
  const program = createProgram(
    "context-card",
    `${serverInfo.description}\nWith no command it speaks MCP on stdio.`,
    serverInfo.version,
  )
    .option("--stdio", "serve on stdio, even with PORT or --http")
    .option("--http", "serve Streamable HTTP on PORT, or else 3000")
    .action(serve);
  listVariables(program, VARIABLES);
  addCardCommand(program);
  addAuthorCommand(program);
  addInitCommand(program);
  addCatalogCommand(program);
  addMemoryCommands(program);
  return runProgram(program, args);
}
