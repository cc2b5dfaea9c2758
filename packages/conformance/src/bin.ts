#!/usr/bin/env node
const args = process.argv.slice(2);

if (args.length === 0) {
  const { serveStdio } = await import("@mcp-cards/core/stdio");
  const { conformanceServer } = await import("./server.js");
  await serveStdio(conformanceServer());
} else {
  const { runCommandLine } = await import("./cli/program.js");
  await runCommandLine(args);
}
