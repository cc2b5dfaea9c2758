#!/usr/bin/env node
import { serveStdio } from "@mcp-cards/core/stdio";
import { agentCardServer } from "./server.js";

const args = process.argv.slice(2);
if (args.length === 0) await serveStdio(agentCardServer());
else await (await import("./commands.js")).runCommandLine(args);
