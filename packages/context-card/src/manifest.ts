import type { ServerManifest } from "@mcp-cards/core";
import { INFO } from "./info.js";
import { settings } from "./settings.js";

export const manifest: ServerManifest & { settings: typeof settings } = {
  ...INFO,
  purpose: "this project's instructions and memory",
  // Without it, a PORT that the host passes on would mean HTTP.
  args: ["--stdio"],
  variablePrefix: "MCP_CONTEXT_CARD_",
  settings,
  briefs: ["briefing", "notesFor"],
  create: async () => (await import("./server.js")).contextCard(),
};
