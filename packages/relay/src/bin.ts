#!/usr/bin/env node
import { runProgram } from "@mcp-cards/core/cli";
import { relayProgram } from "./commands/program.js";

await runProgram(relayProgram(), process.argv.slice(2));
