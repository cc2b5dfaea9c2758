import type { ServerManifest } from "@mcp-cards/core";
import { INFO } from "./info.js";
import { settings } from "./settings.js";

export const manifest: ServerManifest = {
  ...INFO,
  purpose: "personas",
  variablePrefix: "ROLECARD_",
  settings,
  briefs: ["briefing"],
  create: async () => (await import("./server.js")).createRolecard(),
};
