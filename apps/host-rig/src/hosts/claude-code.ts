import { anthropic } from "../model/anthropic.js";
import { MADE_UP_KEY, type RealHost } from "./host.js";

const SERVERS = ["context-card", "rolecard", "agent-card"];
const ALLOWED = [...SERVERS, "mcp-cards", ...SERVERS.map((name) => `plugin_${name}_${name}`)];

export const claudeCode: RealHost = {
  title: "Claude Code",
  id: "claude-code",
  program: { package: "@anthropic-ai/claude-code", version: "2.1.358", command: "claude" },
  api: anthropic,
  env: (url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: MADE_UP_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_TELEMETRY: "1",
    DISABLE_AUTOUPDATER: "1",
  }),
  // Tools are allowed by name, because it refuses its bypassPermissions mode to root.
  args: (prompt) => ["-p", prompt, "--allowedTools", ALLOWED.map((name) => `mcp__${name}`).join()],
};
