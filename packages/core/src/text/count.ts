/**
 * Whether `pattern` matches more than `limit` times. A parser's memory follows the number of
 * elements and not of bytes, so this is the check to make before parsing.
 */
export function occursOver(text: string, pattern: RegExp, limit: number): boolean {
  if (text.length <= limit) return false;
  const finder = new RegExp(pattern, "gm");
  for (let count = 0; finder.test(text); count++) if (count === limit) return true;
  return false;
}

/** The number of the line that `offset` is on, counted from 1. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** Such as "12,000". `toLocaleString` would load locale data, which is slow. */
export const formatCount = (count: number): string =>
  String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** Such as "1 fact" and "12,000 facts". */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${formatCount(count)} ${count === 1 ? noun : plural}`;
