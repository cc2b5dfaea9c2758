// What has changed in the text that a model reads.
import type { JsonNode } from "../json/node.js";
import { quote } from "../json/quote.js";

const CONTEXT = 20;
/** Two of these fit in one message of a report. */
const MAX_PASSAGE = 220;

/** Descriptions, titles, defaults and hints such as `readOnlyHint`, by their place in the tool. */
export function wordingOf(tool: JsonNode): Map<string, string> {
  const isWording = ({ key, path, text, value }: JsonNode): boolean =>
    path.startsWith("annotations.") ||
    (/^(?:description|title)$/.test(key) && text !== undefined) ||
    (key === "default" && typeof value !== "object");
  const nodes = tool.everything().filter(isWording);
  return new Map(nodes.map(({ path, text, value }) => [path, text ?? quote(value)]));
}

function passage(text: string, start: number, tail: number): string {
  const [from, to] = [Math.max(0, start - CONTEXT), text.length - Math.max(0, tail - CONTEXT)];
  const left = to - from - MAX_PASSAGE;
  const part = text.slice(from, Math.min(to, from + MAX_PASSAGE)).replaceAll('"', "'");
  const end = left > 0 || to < text.length ? "…" : "";
  return `“${from > 0 ? "…" : ""}${part}${end}”${left > 0 ? ` (and ${left} more characters)` : ""}`;
}

/** The part that differs, as it was and as it is. */
export function describeChange(before: string | undefined, after: string | undefined): string {
  if (before === undefined) return `is new: ${passage(after ?? "", 0, 0)}`;
  if (after === undefined) return `is gone: ${passage(before, 0, 0)}`;
  const shorter = Math.min(before.length, after.length);
  let [start, tail] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return `was ${passage(before, start, tail)} and is ${passage(after, start, tail)}`;
}
