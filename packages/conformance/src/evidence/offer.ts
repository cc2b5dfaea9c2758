import type { JsonObject } from "@mcp-cards/core";
import type { JsonNode } from "../json/node.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { Era, Server } from "./evidence.js";
import { declares } from "./probes.js";
import { resultOf } from "./session.js";

/** What a server offers a model, as one era saw it. */
export interface Offer {
  era: Era;
  instructions?: string;
  tools: JsonNode[];
  /** Of the tools that the person named. */
  results: { name: string; result: JsonNode }[];
}

export const toolName = (tool: JsonNode): string => tool.get("name").text ?? "";

/** In the first of `eras` that the server speaks. Undefined unless every tool was listed. */
export function offerOf(server: Server, eras: Era[] = ["legacy", "modern"]): Offer | undefined {
  const era = eras.find((one) => server.eras.includes(one));
  const exchanges = server.exchanges.filter((one) => one.era === era);
  const opening = exchanges.find(({ probe }) => probe === "open");
  if (!era || !opening) return undefined;
  const pages = exchanges.filter(
    ({ probe, method }) => probe === "list" && method === "tools/list",
  );
  const isWhole = pages.every(
    (page) => !page.failure && Array.isArray(resultOf(page).get("tools").value),
  );
  if (!isWhole && (declares(opening, "tools") || pages.some(({ failure }) => failure)))
    return undefined;
  return {
    era,
    instructions: resultOf(opening).get("instructions").text,
    tools: pages.flatMap((page) => resultOf(page).get("tools").objects()),
    results: server.exchanges
      .filter((one) => one.probe === "call" && resultOf(one).present)
      .map((call) => ({ name: toolName(call.params), result: resultOf(call) })),
  };
}

/** Sorted by name, so that a saved one diffs well. */
export const snapshotOf = ({ instructions, tools }: Offer): Snapshot => ({
  instructions,
  tools: tools
    .toSorted((a, b) => (toolName(a) < toolName(b) ? -1 : 1))
    .map(({ value }) => value as JsonObject),
});
