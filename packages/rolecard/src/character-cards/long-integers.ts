// Apps keep 64-bit ids in a card, and JSON.parse rounds them. Node 20 shows a reviver no source
// text, so such an integer crosses JSON.parse and JSON.stringify as a tagged string.
// lossless-json takes seconds and 600 MB for a card at the limit, and @ungap/raw-json fails on a
// string that holds U+2028.
import { randomUUID } from "node:crypto";

const TOKEN = /\\.|"|[-\d][-+.\deE]*/g;
const LONG_INTEGER = /^-?\d{16,1000}$/;

/** Reads valid JSON, with a bigint for each integer that a number cannot hold. */
export function parseExactly(json: string): unknown {
  const tag = randomUUID();
  let inString = false;
  const tagged = json.replace(TOKEN, (token) => {
    if (token === '"') inString = !inString;
    const rounds = !inString && LONG_INTEGER.test(token) && !Number.isSafeInteger(Number(token));
    return rounds ? `"${tag}${token}"` : token;
  });
  if (tagged.length === json.length) return JSON.parse(json);
  return JSON.parse(tagged, (_key, value: unknown) =>
    typeof value === "string" && value.startsWith(tag) ? BigInt(value.slice(tag.length)) : value,
  );
}

export function stringifyExactly(document: object, indent?: number): string {
  const tag = randomUUID();
  return JSON.stringify(
    document,
    (_key, value: unknown) => (typeof value === "bigint" ? tag + value : value),
    indent,
  ).replace(new RegExp(`"${tag}(-?\\d+)"`, "g"), "$1");
}
