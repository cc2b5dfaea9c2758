// Where each host keeps its hooks, and which events it has for a conversation's start and prompts.
import { dirname, join } from "node:path";
import type { Host } from "../host.js";
import { claudeCodeFolder } from "../locations.js";
import { mainWorktree } from "../repository.js";
import { hookLists } from "./hook-lists.js";
import { openCodePlugin } from "./opencode-plugin.js";

type HooksLocator = Host["hooksConfig"];

const TIMEOUT_SECONDS = 10;

// With no matcher, SessionStart also comes after a resume, a clear and a compaction.
const defaultHooks = hookLists({
  events: { SessionStart: {}, UserPromptSubmit: {} },
  label: "statusMessage",
  timeout: TIMEOUT_SECONDS,
});

export const claudeCodeHooks: HooksLocator = ({ scope, folder = "" }) => {
  const paths = {
    user: () => join(claudeCodeFolder(), "settings.json"),
    project: () => join(folder, ".claude", "settings.json"),
    local: () => join(mainWorktree(folder), ".claude", "settings.local.json"),
  };
  return { path: paths[scope](), format: defaultHooks };
};

export const codexHooks: HooksLocator = ({ file }) => ({
  path: join(dirname(file.path), "hooks.json"),
  format: defaultHooks,
});

// No event follows a compaction there. Servers' instructions outlast one, so they carry the start.
export const geminiHooks: HooksLocator = ({ file }) => ({
  path: file.path,
  format: hookLists({
    events: { SessionStart: { matcher: "clear" }, BeforeAgent: {} },
    label: "name",
    timeout: TIMEOUT_SECONDS * 1000,
  }),
});

export const openCodeHooks: HooksLocator = ({ file, folder }) => ({
  path: join(folder ? join(folder, ".opencode") : dirname(file.path), "plugins", "mcp-cards.js"),
  format: openCodePlugin(TIMEOUT_SECONDS * 1000),
});
