import type { ServerManifest } from "@mcp-cards/core";
import { INFO } from "./info.js";

export const manifest: ServerManifest = {
  ...INFO,
  purpose: "drawing discovery cards",
  settings: {},
  create: async () => (await import("./server.js")).cardRenderer(),
};
