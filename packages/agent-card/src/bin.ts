#!/usr/bin/env node
import { startCommand } from "@mcp-cards/core/internal";
import { serveStdio } from "@mcp-cards/core/stdio";
import { manifest } from "./manifest.js";
import { agentCardServer } from "./server.js";

await startCommand(
  manifest,
  () => serveStdio(agentCardServer()),
  () => import("./commands.js"),
);
