const LINE = /([^\r\n]*)(?:\r\n?|\n|$)/y;
const KEY = /^["']?[\p{L}\p{N}_$][^:]{0,100}:(?:\s|$)/u;
const CONTINUATION = /^(?:[ \t#\]}]|-(?:\s|$)|$)/;

/**
 * Just past a document's YAML front matter, if it has any. Every line must look like YAML, so that
 * a page that merely opens with a rule keeps its headings.
 */
export function frontMatterEnd(text: string): number | undefined {
  LINE.lastIndex = text.startsWith("\ufeff") ? 1 : 0;
  const nextLine = (): string => LINE.exec(text)?.[1]?.trimEnd() ?? "";
  if (nextLine() !== "---") return undefined;
  let hasKey = false;
  for (let previous = "---"; LINE.lastIndex < text.length; ) {
    const line = nextLine();
    if (line === "---" || line === "...")
      return hasKey || previous === "---" ? LINE.lastIndex : undefined;
    const isKey = KEY.test(line);
    const isSubheading = previous === "" && /^#{2,6} /.test(line);
    if (isSubheading || !(isKey || CONTINUATION.test(line))) return undefined;
    hasKey ||= isKey;
    previous = line;
  }
  return undefined;
}
