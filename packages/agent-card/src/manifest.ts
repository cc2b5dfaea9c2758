import type { ServerManifest } from "@mcp-cards/core";
import { INFO } from "./info.js";
import { settings } from "./settings/settings.js";

export const manifest: ServerManifest = {
  ...INFO,
  purpose: "mail with other people's agents",
  variablePrefix: "AGENT_CARD_",
  settings,
  briefs: ["briefing"],
  create: async () => (await import("./server.js")).agentCardServer(),
};
