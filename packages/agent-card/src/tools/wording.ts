import type { Catalogue } from "../messages/en.js";
import { TRANSLATORS, type Translator } from "../messages/translators.js";

type ToolCode = Extract<keyof Catalogue, `tool.${string}`>;

/** A tool's listed words. Its names in the other languages stay callable. */
export function wordsOf(
  tool: ToolCode,
  t: Translator,
): Catalogue[ToolCode] & { aliases: string[] } {
  const others = Object.values(TRANSLATORS).filter((other) => other !== t);
  return { ...t(tool), aliases: others.map((other) => other(tool).name) };
}
