import type { ServerInfo } from "@mcp-cards/core";
import packageJson from "../package.json" with { type: "json" };

export const INFO: ServerInfo = {
  name: "card-renderer",
  title: "Card Renderer",
  version: packageJson.version,
  description: "Draws a Server Card, an AI Catalog or an A2A Agent Card as a business card",
};
