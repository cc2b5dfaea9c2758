import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { isLoopback } from "@mcp-cards/core/internal";
import type { Relay } from "../../../relay.js";
import { QuotableWords } from "../../../settings.js";

const PLACEHOLDER = "/path/to/mcp-cards/packages/agent-card/dist/bin.js";

/** The words that start agent-card on a person's machine. */
export function agentProgram({ settings, origin }: Relay): {
  words: string[];
  isPlaceholder: boolean;
} {
  if (settings.agentCommand) return { words: settings.agentCommand, isPlaceholder: false };
  // Only those on the relay's own machine can use its copy, or should learn where it is.
  const script = isLoopback(new URL(origin).hostname) ? installedScript() : undefined;
  return { words: ["node", script ?? PLACEHOLDER], isPlaceholder: !script };
}

function installedScript(): string | undefined {
  const require = createRequire(import.meta.url);
  // An install from git links no packages, but has them side by side, above dist/bin/.
  for (const place of ["@mcp-cards/agent-card", "../../../agent-card"]) {
    try {
      const manifest = require.resolve(`${place}/package.json`);
      return QuotableWords.parse([join(dirname(manifest), "dist", "bin.js")])[0];
    } catch {
      // Not there, or at a path that some shell cannot quote.
    }
  }
  return undefined;
}
