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
