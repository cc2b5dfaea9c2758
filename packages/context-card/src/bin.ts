#!/usr/bin/env node
import { serve } from "./serve.js";

const args = process.argv.slice(2);
// A host's launch goes straight to serving, without loading the command-line parser.
const isHostLaunch =
  args.length === 0 ? !process.env.PORT : args.length === 1 && args[0] === "--stdio";
if (isHostLaunch) await serve({ stdio: true });
else await (await import("./cli/program.js")).runCommandLine(args);
