// Reads JSON that someone else wrote, in which any value may be of any type.
import { jsonFaultAt, lineAt, occursOver } from "@mcp-cards/core";
import { textOf } from "./files.js";
import { refusal, t } from "./language.js";
import { MAX_JSON_ELEMENTS } from "./limits.js";

/** A JSON string or number as text, else "". `String` throws on an object such as {"toString": 1}. */
export const scalarText = (value: unknown): string =>
  typeof value === "object" ? "" : String(value ?? "");

export const stringIn = (value: unknown): string => (typeof value === "string" ? value : "");

export function jsonOf(bytes: Uint8Array, name: string): unknown {
  const text = textOf(bytes, name);
  if (occursOver(text, /[,[{]/, MAX_JSON_ELEMENTS)) {
    throw refusal("file_too_large.json_elements", name, MAX_JSON_ELEMENTS);
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    const offset = jsonFaultAt(text, error);
    const line = offset !== undefined && lineAt(text, offset);
    const where = line ? t("file.line", line) : "";
    throw refusal("invalid_json", name, where);
  }
}
