import { createProgram, listSettings, runProgram } from "@mcp-cards/core/cli";
import { manifest } from "../manifest.js";
import { serve } from "../serve.js";
import { addAuthorCommand } from "./author.js";
import { addCardCommand } from "./card.js";
import { addCatalogCommand } from "./catalog.js";
import { addInitCommand } from "./init.js";
import { addMemoryCommands } from "./memory.js";

export function runCommandLine(args: readonly string[]): Promise<void> {
  const program = createProgram(
    manifest.name,
    `${manifest.description}\nWith no command it speaks MCP on stdio.`,
    manifest.version,
  )
    .option("--stdio", "serve on stdio, even with PORT or --http")
    .option("--http", "serve Streamable HTTP on PORT, or else 3000")
    .action(serve);
  listSettings(program, manifest.settings);
  addCardCommand(program);
  addAuthorCommand(program);
  addInitCommand(program);
  addCatalogCommand(program);
  addMemoryCommands(program);
  return runProgram(program, args);
}
