import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";
import { geminiCli } from "./gemini-cli.js";
import type { RealHost } from "./host.js";
import { openCode } from "./opencode.js";

const ALL = [claudeCode, codex, geminiCli, openCode];
const named = process.env.HOSTS?.split(",") ?? ALL.map(({ id }) => id);

/** All four, or those that the variable HOSTS names. */
export const hosts: RealHost[] = named.map((name) => {
  const host = ALL.find(({ id }) => id === name);
  if (host) return host;
  throw new Error(`HOSTS names ${name}. Choose from ${ALL.map(({ id }) => id).join(", ")}.`);
});
