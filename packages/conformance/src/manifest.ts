import type { ServerManifest } from "@mcp-cards/core";
import { INFO } from "./info.js";
import { allowedHosts } from "./settings.js";

export const manifest: ServerManifest = {
  ...INFO,
  purpose: "checking MCP servers",
  variablePrefix: "CONFORMANCE_",
  settings: { allowedHosts },
  create: async () => (await import("./server.js")).conformanceServer(),
};
