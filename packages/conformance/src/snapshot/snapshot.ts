import type { JsonObject } from "@mcp-cards/core";
import { type Offer, toolName } from "../evidence/offer.js";

/** What a server told the model at one time. */
export interface Snapshot {
  instructions?: string;
  tools: JsonObject[];
}

/** Sorted by name, so that a saved one diffs well. */
export const snapshotOf = ({ instructions, tools }: Offer): Snapshot => ({
  instructions,
  tools: tools
    .toSorted((a, b) => (toolName(a) < toolName(b) ? -1 : 1))
    .map(({ value }) => value as JsonObject),
});
