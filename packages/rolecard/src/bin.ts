#!/usr/bin/env node
import { toUserError } from "@mcp-cards/core/internal";
import { serveBoth } from "./serve.js";

const args = process.argv.slice(2);
if (args.length > 0) {
  const { runCommandLine } = await import("./commands/program.js");
  await runCommandLine(args);
} else {
  await serveBoth({}).catch((error: unknown) => {
    console.error(`rolecard: ${toUserError(error)}`);
    process.exitCode = 2;
  });
}
