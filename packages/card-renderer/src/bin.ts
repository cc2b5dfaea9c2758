#!/usr/bin/env node
const args = process.argv.slice(2);

if (args.length === 0) {
  const [{ serveStdio }, { cardRenderer }] = await Promise.all([
    import("@mcp-cards/core/stdio"),
    import("./server.js"),
  ]);
  await serveStdio(cardRenderer());
} else {
  const { runCommandLine } = await import("./command.js");
  await runCommandLine(args);
}
