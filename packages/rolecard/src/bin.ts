#!/usr/bin/env node
import { startCommand } from "@mcp-cards/core/internal";
import { manifest } from "./manifest.js";
import { serveStdioAndApi } from "./serve.js";

await startCommand(
  manifest,
  () => serveStdioAndApi({}),
  () => import("./commands/program.js"),
);
