import { parse, type ValueNode } from "@humanwhocodes/momoa";
import { LIMITS } from "../limits.js";
import { JsonNode } from "./node.js";

export interface Parsed {
  value?: unknown;
  /** Why the text is not JSON. */
  invalid?: string;
  /** Why it was left unread. */
  overLimit?: string;
}

/** Parses JSON that is within the limits, so that later walks over it are bounded. */
export function parseJson(text: string): Parsed {
  const { overLimit } = measure(text);
  if (overLimit) return { overLimit };
  try {
    return { value: JSON.parse(text) };
  } catch {
    return { invalid: text.trim() ? `it is not valid JSON${errorPosition(text)}` : "it is empty" };
  }
}

/** A limit on the values in many texts together, since all are kept in memory. */
export class ValueBudget {
  private spent = 0;

  constructor(private readonly limit: number) {}

  /** Counts the text's values, or says why it may not be read. */
  spend(text: string): string | undefined {
    const { values, overLimit } = measure(text);
    if (overLimit) return overLimit;
    if (this.spent + values > this.limit)
      return `it would take the check past its limit of ${this.limit} JSON values`;
    this.spent += values;
    return undefined;
  }
}

function measure(text: string): { values: number; overLimit?: string } {
  let depth = 0;
  let values = 0;
  // Anything else is one value or no JSON, whatever commas and brackets it holds.
  if (!/^\s*[[{]/.test(text)) return { values };
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === "\\" ? 1 : 0;
    else if (character === "}" || character === "]") depth = Math.max(0, depth - 1);
    else if (character === "{" || character === "[" || character === ",") {
      if (character !== "," && ++depth > LIMITS.jsonDepth)
        return {
          values,
          overLimit: `its JSON is nested deeper than the limit of ${LIMITS.jsonDepth} levels`,
        };
      if (++values > LIMITS.jsonValues)
        return {
          values,
          overLimit: `it holds more than the limit of ${LIMITS.jsonValues} JSON values`,
        };
    }
  }
  return { values };
}

// JSON.parse often gives no position, and quotes the text, which may hold a secret.
function errorPosition(text: string): string {
  try {
    parse(text.slice(0, 2 ** 20));
  } catch (error) {
    const { line, column, offset } = error as { line?: number; column?: number; offset?: number };
    if (line && (offset ?? 0) < 2 ** 20 - 1) return ` (line ${line}, column ${column})`;
  }
  return "";
}

/** The paths in valid JSON that break I-JSON: repeated keys, lone surrogates, endless numbers. */
export function iJsonFaults(text: string): { path: string; fault: string }[] {
  const faults: { path: string; fault: string }[] = [];
  const visit = (node: ValueNode, path: string): void => {
    if (node.type === "String" && !node.value.isWellFormed())
      faults.push({ path, fault: "holds a lone surrogate" });
    if (node.type === "Number" && !Number.isFinite(node.value))
      faults.push({ path, fault: "is too large a number" });
    if (node.type === "Array")
      for (const [index, { value }] of node.elements.entries()) visit(value, `${path}[${index}]`);
    if (node.type !== "Object") return;
    const keys = new Set<string>();
    for (const { name, value } of node.members) {
      const key = name.type === "String" ? name.value : name.name;
      const member = new JsonNode({}, path).get(key).path;
      if (keys.has(key)) faults.push({ path: member, fault: "is given twice" });
      keys.add(key);
      if (name.type === "String") visit(name, member);
      visit(value, member);
    }
  };
  visit(parse(text).body, "");
  return faults;
}
