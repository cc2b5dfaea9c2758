// People type sentences into YAML without quotes, where "#" and "!" have meanings of their own.
import { isCollection, isPair, isScalar, type Scalar } from "yaml";

const PROSE_KEYS = new Set<unknown>([
  "text",
  "description",
  "displayName",
  "goal",
  "who",
  "why",
  "accent",
]);
const REST_OF_LINE = /[ \t]*#[^\r\n]*/y;

/** Whether the scalar below `ancestors` is such a sentence. A list of facts may hold bare ones. */
export function isProse(ancestors: readonly unknown[]): boolean {
  const [parent, above] = [ancestors.at(-1), ancestors.at(-2)];
  const keyOf = (pair: unknown): unknown => isPair(pair) && isScalar(pair.key) && pair.key.value;
  if (isPair(parent)) return PROSE_KEYS.has(keyOf(parent)) && isCollection(above) && !above.flow;
  return (
    isCollection(parent) && !parent.flow && (ancestors.length === 2 || keyOf(above) === "facts")
  );
}

/** Gives back the "#123" of `Fixed in PR #123`, and the first word of `!important is banned`. */
export function restoreProse(scalar: Scalar, source: string): void {
  if (scalar.type !== "PLAIN" || !scalar.range) return;
  if (scalar.tag?.startsWith("!") && scalar.value) scalar.value = `${scalar.tag} ${scalar.value}`;
  const rest = restOfLine(scalar, source).trimEnd();
  if (!/^[ \t]*#[^\s#]/.test(rest)) return;
  scalar.value = `${scalar.value ?? ""}${rest}`.trimStart();
  scalar.range[1] += rest.length;
}

/** The comment that ends an unquoted value, and may have been meant as part of it. */
export const commentAfter = (node: unknown, source: string): string | undefined =>
  (isScalar(node) && node.type === "PLAIN" && restOfLine(node, source).trim()) || undefined;

function restOfLine({ range }: Scalar, source: string): string {
  REST_OF_LINE.lastIndex = range?.[1] ?? source.length;
  return REST_OF_LINE.exec(source)?.[0] ?? "";
}
