#!/usr/bin/env node
import { startCommand } from "@mcp-cards/core/internal";
import { manifest } from "./manifest.js";
import { serveBoth } from "./serve.js";

await startCommand(
  manifest,
  () => serveBoth({}),
  () => import("./commands/program.js"),
);
