#!/usr/bin/env node
import { startCommand } from "@mcp-cards/core/internal";
import { manifest } from "./manifest.js";
import { serve } from "./serve.js";

await startCommand(
  manifest,
  (args) => serve({ stdio: args.length > 0 }),
  () => import("./cli/program.js"),
);
