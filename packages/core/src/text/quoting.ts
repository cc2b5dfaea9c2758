/** A Markdown code span, in which nothing is markup or a link. Line breaks become spaces. */
export function codeSpan(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const ticks = "`".repeat(longest + 1);
  const padding = longest > 0 ? " " : "";
  return ticks + padding + text.replace(/[\r\n]/g, " ") + padding + ticks;
}

/** A string on one line that every YAML, TOML and JSON reader takes for exactly `text`. */
export function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** One word for a POSIX shell. */
export const shellQuoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;
