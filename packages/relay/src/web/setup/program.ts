import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { isLoopback, UsageError } from "@mcp-cards/core";
import * as z from "zod";

/** The words that start agent-card on a person's machine, for a relay at `origin`. */
export type Program = (origin: string) => { words: string[]; isPlaceholder: boolean };

// cmd has no way to quote the first three, nor a closing backslash.
const Words = z.array(z.string().regex(/^[^"%!\p{Cc}]*[^"%!\p{Cc}\\]$/u)).min(1);

const PLACEHOLDER = "/path/to/mcp-cards/packages/agent-card/dist/bin.js";

export function programFrom(env: Record<string, string | undefined>): Program {
  const setting = env.RELAY_AGENT_COMMAND?.trim();
  if (setting) {
    const words = wordsIn(setting);
    return () => ({ words, isPlaceholder: false });
  }
  const installed = installedScript();
  return (origin) => {
    // Only those on the relay's own machine can use its copy, or should learn where it is.
    const script = isLoopback(new URL(origin).hostname) ? installed : undefined;
    return { words: ["node", script ?? PLACEHOLDER], isPlaceholder: !script };
  };
}

function wordsIn(setting: string): string[] {
  try {
    return Words.parse(setting.startsWith("[") ? JSON.parse(setting) : setting.split(/\s+/));
  } catch {
    throw new UsageError({
      code: "invalid_setting",
      message:
        'RELAY_AGENT_COMMAND is not a list of words that every shell can quote, without ", % or !.',
      next: 'Separate them with spaces, or write them as JSON: ["node","/my tools/agent-card/dist/bin.js"].',
    });
  }
}

function installedScript(): string | undefined {
  const require = createRequire(import.meta.url);
  // An install from git links no packages, but has them side by side, above dist/bin/.
  for (const place of ["@mcp-cards/agent-card", "../../../agent-card"]) {
    try {
      const manifest = require.resolve(`${place}/package.json`);
      return Words.parse([join(dirname(manifest), "dist", "bin.js")])[0];
    } catch {
      // Not there, or at a path that some shell cannot quote.
    }
  }
  return undefined;
}
