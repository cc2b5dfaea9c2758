import type { ServerInfo } from "@mcp-cards/core";
import packageJson from "../package.json" with { type: "json" };

export const INFO: ServerInfo = {
  name: "conformance",
  title: "Conformance",
  version: packageJson.version,
  description:
    "Checks an MCP server or a discovery document, and says what is wrong and how to fix it.",
};
