import { LIMITS } from "../limits.js";
import { memoize } from "../memoize.js";

const quoteWhole = memoize((value: object) => {
  const json = JSON.stringify(value);
  return json.length > LIMITS.quoted ? `a long ${Array.isArray(value) ? "array" : "object"}` : json;
});

/** A value as JSON, for a message. It stays long here: the report hides secrets before it shortens. */
export function quote(value: unknown): string {
  if (typeof value === "object" && value !== null) return quoteWhole(value);
  return (
    JSON.stringify(typeof value === "string" ? value.slice(0, LIMITS.quoted) : value) ?? "missing"
  );
}
