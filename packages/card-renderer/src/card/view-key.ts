import { NAMESPACE } from "@mcp-cards/core/internal";

/** The key in a tool result's `_meta` under which the MCP Apps view finds the page. */
export const VIEW_KEY = `${NAMESPACE}/card`;
