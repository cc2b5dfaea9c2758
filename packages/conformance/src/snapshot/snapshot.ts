import type { JsonObject } from "@mcp-cards/core";

/** What a server told the model at one time. */
export interface Snapshot {
  instructions?: string;
  tools: JsonObject[];
}
