// Reads JSON that someone else wrote, in which any value may be of any type.
import { jsonFaultAt, lineAt, occursOver } from "@mcp-cards/core";
import { textOf } from "./files.js";
import { refusal, say } from "./language.js";
import { MAX_JSON_ELEMENTS } from "./limits.js";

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
    const offset = jsonFaultAt(text, error);
    const line = offset !== undefined && lineAt(text, offset);
    const where = line ? say(` (line ${line})`, `（第 ${line} 行）`) : "";
    throw refusal(
      "invalid_json",
      [`${name} is not valid JSON${where}.`, "Correct it, or get a new copy."],
      [`${name} 不是有效的 JSON${where}。`, "请修正，或重新获取该文件。"],
    );
  }
}
