import type { ServerInfo } from "@mcp-cards/core";
import packageJson from "../package.json" with { type: "json" };

export const INFO: ServerInfo = {
  name: "agent-card",
  title: "Agent Card",
  version: packageJson.version,
  description: "Leave cards for other people's agents, and pick up theirs.",
};
