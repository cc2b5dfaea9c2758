// Readers for parsed YAML, JSON and TOML, where any value may be missing or of another type.
import { isObject } from "@mcp-cards/core";

/** The value under a path of keys. Hand-written keys may be in another letter case. */
export function field(value: unknown, ...keys: string[]): unknown {
  return keys.reduce<unknown>((parent, key) => {
    if (!isObject(parent)) return undefined;
    if (Object.hasOwn(parent, key)) return parent[key];
    return Object.entries(parent).find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1];
  }, value);
}

/** A scalar as one trimmed line, or undefined when it is empty or no scalar. */
export function lineOf(value: unknown): string | undefined {
  if (!["string", "number", "boolean"].includes(typeof value)) return undefined;
  return String(value).replace(/\s+/g, " ").trim() || undefined;
}

/** A list's items. A lone value counts as a list of one. */
export function itemsOf(value: unknown): unknown[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

export const linesOf = (value: unknown): string[] =>
  itemsOf(value).flatMap((item) => lineOf(item) ?? []);

/** A map's entries. Anything else has none. */
export const entriesOf = (value: unknown): [string, unknown][] =>
  isObject(value) ? Object.entries(value) : [];
