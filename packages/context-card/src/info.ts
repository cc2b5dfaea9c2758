import type { ServerInfo } from "@mcp-cards/core";
import packageJson from "../package.json" with { type: "json" };

export const INFO: ServerInfo = {
  name: "context-card",
  title: "Context Card",
  version: packageJson.version,
  description: "Serves a project's AGENTS.md, memory and identity, and shows them as a card.",
};
