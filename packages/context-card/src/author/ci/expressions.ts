// GitHub's `${{ }}` expressions, evaluated as for a pull request whose earlier steps passed.
import { data, Evaluator, Lexer, Parser } from "@actions/expressions";

export interface Scope {
  /** Undefined when it is computed in CI. */
  matrix: Record<string, unknown> | undefined;
  env: Record<string, string>;
  inputs: Record<string, unknown>;
  runner?: { os: string };
}

const MAX_LENGTH = 2000;
const GITHUB = { event_name: "pull_request", ref: "refs/pull/1/merge", ref_name: "1/merge" };
const RUNTIME_CONTEXT = /\bgithub\.(?!(?:event_name|ref|ref_name)\b)|\brunner\.(?!os\b)/;
const STATUSES = { success: "true", always: "true", failure: "false", cancelled: "false" };

function evaluate(expression: string, scope: Scope): data.ExpressionData | undefined {
  if (expression.length > MAX_LENGTH || RUNTIME_CONTEXT.test(expression)) return undefined;
  const text = expression.replace(
    /\b(success|always|failure|cancelled)\(\)/g,
    (_call, name: keyof typeof STATUSES) => STATUSES[name],
  );
  const contexts = { ...scope, github: GITHUB };
  const names = Object.entries(contexts).flatMap(([name, value]) => (value ? name : []));
  // Our YAML reader gives every scalar as a string.
  const typed = JSON.stringify(contexts, (_key, value) =>
    typeof value === "string" && /^(?:true|false)$/i.test(value) ? /^t/i.test(value) : value,
  );
  try {
    const tree = new Parser(new Lexer(text).lex().tokens, names, []).parse();
    return new Evaluator(tree, JSON.parse(typed, data.reviver)).evaluate();
  } catch {
    // It names secrets, another step's output or the like.
    return undefined;
  }
}

/** `text` with each expression that can be known replaced by its value. */
export const interpolate = (text: string, scope: Scope): string =>
  text.replace(/\$\{\{((?:(?!\$\{\{).)*?)\}\}/gs, (whole, expression: string) => {
    const value = evaluate(expression, scope)?.coerceString();
    return value === undefined || value.length > MAX_LENGTH ? whole : value;
  });

/** The value of an `if:`, or undefined when there is none or only CI knows. */
export function evaluateCondition(condition: unknown, scope: Scope): boolean | undefined {
  if (typeof condition !== "string") return undefined;
  // YAML also has True and FALSE, which expressions lack.
  const bare = condition.replace(/^(?:true|false)$/i, (word) => word.toLowerCase());
  const value = evaluate(`!!(${bare.replace(/\$\{\{|\}\}/g, "")})`, scope);
  return value && value.coerceString() === "true";
}
