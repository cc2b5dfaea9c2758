export type JsonObject = Record<string, unknown>;

/** Whether a value parsed from JSON, YAML or TOML is a map, and not a list or a scalar. */
export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** How many characters before an unexpected token V8 starts its quotation. */
const QUOTED_BEFORE = 10;

/**
 * The offset in `text` at which `JSON.parse` threw `error`, if that can be told. Report this and
 * not the error's message, which quotes the text and so may hold a secret.
 *
 * It reads V8's message because the text may be a stranger's request: parsing it again with momoa
 * takes about 50 times as long as `JSON.parse`, and over 100 MB for a 1 MB list.
 */
export function jsonFaultAt(text: string, error: unknown): number | undefined {
  const { message } = error as Error;
  if (message.startsWith("Unexpected end")) return text.length;
  const [, cut, quotation] = /^Unexpected token '.', (\.{3})?"(.*)"/s.exec(message) ?? [];
  if (quotation)
    return cut ? text.indexOf(quotation) + QUOTED_BEFORE : unexpectedTokenIn(quotation);
  const position = /at position (\d+)/.exec(message)?.[1];
  return position ? Number(position) : undefined;
}

// V8 quotes a short text whole, and does not say where in it the token is.
function unexpectedTokenIn(start: string): number | undefined {
  for (let at = 0; at < start.length; at++) {
    try {
      JSON.parse(start.slice(0, at + 1));
    } catch (error) {
      if ((error as Error).message.startsWith("Unexpected token")) return at;
    }
  }
  return undefined;
}
