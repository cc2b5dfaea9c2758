// Reads JSON that someone else wrote, in which any value may be of any type.
import { occursOver } from "@mcp-cards/core";
import { textOf } from "./files.js";
import { refusal, say } from "./language.js";
import { MAX_JSON_ELEMENTS } from "./limits.js";

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A JSON string or number as text, else "". `String` throws on an object such as {"toString": 1}. */
export const scalarText = (value: unknown): string =>
  typeof value === "object" ? "" : String(value ?? "");

export const stringIn = (value: unknown): string => (typeof value === "string" ? value : "");

export function jsonOf(bytes: Uint8Array, name: string): unknown {
  const text = textOf(bytes, name);
  if (occursOver(text, /[,[{]/, MAX_JSON_ELEMENTS)) {
    throw refusal(
      "file_too_large",
      [
        `${name} is over the limit of ${MAX_JSON_ELEMENTS} commas and brackets.`,
        "Make it smaller.",
      ],
      [`${name} 中的逗号和括号超过 ${MAX_JSON_ELEMENTS} 个的上限。`, "请缩小该文件。"],
    );
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = positionOf(error as Error, text);
    const line = position !== undefined && text.slice(0, position).split("\n").length;
    const where = line ? say(` (line ${line})`, `（第 ${line} 行）`) : "";
    throw refusal(
      "invalid_json",
      [`${name} is not valid JSON${where}.`, "Correct it, or get a new copy."],
      [`${name} 不是有效的 JSON${where}。`, "请修正，或重新获取该文件。"],
    );
  }
}

// V8 gives either a position or the text around the fault, which is cut ten characters before it.
function positionOf({ message }: Error, text: string): number | undefined {
  if (message.startsWith("Unexpected end")) return text.length;
  const [, token = "", cut, around] =
    /^Unexpected token '(.)', (\.{3})?"(.*)"/s.exec(message) ?? [];
  if (around) return text.indexOf(around) + (cut ? 10 : around.indexOf(token));
  const position = /position (\d+)/.exec(message)?.[1];
  return position ? Number(position) : undefined;
}
