import type { ServerInfo } from "@mcp-cards/core";
import packageJson from "../package.json" with { type: "json" };

export const INFO: ServerInfo = {
  name: "rolecard",
  title: "Role cards",
  version: packageJson.version,
  description: "Personas from Markdown and Character Cards, with a role for each conversation",
};
