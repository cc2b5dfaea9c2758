export const MIB = 2 ** 20;

/** `unit`, as often as fits in `bytes`. */
export const filled = (unit: string, bytes: number): string =>
  unit.repeat(Math.floor(bytes / Buffer.byteLength(unit)));

/** Lists within lists, in JSON or YAML. */
export const nested = (depth: number): string => "[".repeat(depth) + "]".repeat(depth);

/** YAML whose aliases would expand to a billion items. */
export const aliasBomb = (): string =>
  Array.from(
    { length: 9 },
    (_, n) => `a${n}: &a${n} [${Array(10).fill(n === 0 ? "x" : `*a${n - 1}`)}]\n`,
  ).join("");

/** What a Markdown parser finds hardest, by name. */
export const HARD_MARKDOWN = Object.entries({
  "`[`": "[",
  "`>`": ">",
  "one-letter headings": "# a\n",
  "blank lines": "\n",
  "`*a `": "*a ",
  "list items": "- a\n",
});

export const TOO_DEEP = /deep|nest|levels/i;
export const mebibytes = (limit: number): RegExp =>
  new RegExp(`\\b${limit} Mi?B|${limit * MIB}|${(limit * MIB).toLocaleString("en")}`);
