import type { ServerInfo } from "@mcp-cards/core";
import { NAMESPACE } from "@mcp-cards/core/internal";
import manifest from "../package.json" with { type: "json" };

export const INFO: ServerInfo = {
  name: `${NAMESPACE}/conformance`,
  title: "Conformance",
  version: manifest.version,
  description:
    "Checks an MCP server or a discovery document, and says what is wrong and how to fix it.",
};
