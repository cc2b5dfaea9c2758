import type { Era } from "../evidence/evidence.js";
import { type Offer, toolName } from "../evidence/offer.js";
import type { JsonNode } from "../json/node.js";
import { quote } from "../json/quote.js";

/** One thing that a host does to what a server offers. */
export interface Effect {
  verb: "Rejects" | "Hides" | "Cuts" | "Renames" | "Drops" | "Shows";
  /** Completes the sentence that `verb` starts. */
  what: string;
  tools: string[];
}

export type Quirk = (offer: Offer) => Effect | false;

export interface HostProfile {
  /** As `mcp-cards --host` has it. */
  id: string;
  title: string;
  /** Where its behaviour was seen or read. */
  source: string;
  /** The eras that it speaks, the one that it prefers first. */
  eras: Era[];
  /** What the model calls a tool of the entry `server`. */
  fullName(server: string, tool: string): string;
  /** It leaves out a tool whose full name is longer. */
  maxName?: number;
  /** It tells equal full names apart by itself. */
  separatesClashes?: boolean;
  /** In all servers together. */
  maxTools?: number;
  quirks: Quirk[];
}

export const onTools =
  (verb: Effect["verb"], what: string, test: (tool: JsonNode) => unknown): Quirk =>
  (offer) => {
    const tools = offer.tools.filter(test).map(toolName);
    return tools.length > 0 && { verb, what, tools };
  };

export const onResults =
  (verb: Effect["verb"], what: string, test: (result: JsonNode) => unknown): Quirk =>
  ({ results }) => {
    const tools = results.filter(({ result }) => test(result)).map(({ name }) => name);
    return tools.length > 0 && { verb, what, tools };
  };

function namingQuirks(host: HostProfile, server: string): Quirk[] {
  const { fullName, maxName = Number.POSITIVE_INFINITY, separatesClashes } = host;
  const full = (tool: JsonNode): string => fullName(server, toolName(tool));
  const clashes: Quirk = (offer) => {
    const uses = new Map<string, number>();
    for (const name of offer.tools.map(full)) uses.set(name, (uses.get(name) ?? 0) + 1);
    const test = (tool: JsonNode): boolean => uses.get(full(tool)) !== 1;
    return separatesClashes
      ? onTools("Renames", "tools that would get the same name, by adding a hash", test)(offer)
      : onTools("Hides", "all but one of the tools that get the same name", test)(offer);
  };
  const renames: Quirk = (offer) => {
    const changed = offer.tools.filter((tool) => !full(tool).endsWith(toolName(tool)));
    const [first] = changed;
    if (!first) return false;
    const example = `${quote(toolName(first))} becomes ${quote(full(first))}`;
    const what = `tools whose names it cannot use as they are (${example})`;
    return { verb: "Renames", what, tools: changed.map(toolName) };
  };
  const tooLong = `tools whose names pass ${maxName} characters with its prefix`;
  return [onTools("Hides", tooLong, (tool) => full(tool).length > maxName), clashes, renames];
}

export function countEffect({ maxTools }: HostProfile, count: number): Effect | false {
  const what = `the ${count} tools to ${maxTools} in one request, its own included, by grouping them or by refusing the request`;
  return maxTools !== undefined && count > maxTools && { verb: "Cuts", what, tools: [] };
}

/** What the host does to the offer of the entry that is named `server`. */
export function effectsOf(host: HostProfile, server: string, offer: Offer): Effect[] {
  const effects = [...host.quirks, ...namingQuirks(host, server)].map((quirk) => quirk(offer));
  return [...effects, countEffect(host, offer.tools.length)].filter((effect) => effect !== false);
}
