import { literalAt, parseMarkdown } from "../../instructions/document.js";
import type { Entry } from "./entry.js";

const BULLET = /^([ \t]*)(?:[-*+•]|\d{1,9}[.)])[ \t]+(?=\S)/;
const RULE = /^ {0,3}([-*_])(?:[ \t]*\1){2,}[ \t]*$/;

/** Each outermost bullet is a fact, with whatever is nested under it. Its heading becomes a tag. */
export function bulletEntries(source: string, name: string): Entry[] {
  const text = source.replace(/\r\n?/g, "\n");
  const parsed = parseMarkdown(text, name);
  const headings = new Map(parsed.outline.sections.map((section) => [section.line, section]));
  const entries: Entry[] = [];
  let tags: string[] = [];
  let open: { entry: Entry; indent: number; width: number } | undefined;
  let offset = 0;
  let afterBlank = false;

  for (const [index, line] of text.split("\n").entries()) {
    const isLiteral =
      offset < parsed.outline.contentStart || literalAt(parsed, offset) !== undefined;
    offset += line.length + 1;
    const heading = headings.get(index + 1);
    const indent = line.length - line.trimStart().length;
    const bullet = isLiteral || RULE.test(line) ? null : BULLET.exec(line);
    if (heading) tags = heading.level > 1 ? [heading.heading] : [];

    const isNested =
      open !== undefined &&
      (!line.trim() || indent > open.indent + (bullet && line[indent - 1] !== "\t" ? 1 : 0));
    const isWrapped = !afterBlank && !bullet && !isLiteral && !RULE.test(line);
    if (open && !heading && (isNested || isWrapped)) {
      open.entry.text += `\n${line.slice(Math.min(indent, open.width)).trimEnd()}`;
    } else if (bullet) {
      const entry = { line: index + 1, text: line.slice(bullet[0].length).trimEnd(), tags };
      entries.push(entry);
      open = { entry, indent, width: bullet[0].length };
    } else {
      open = undefined;
    }
    afterBlank = !line.trim();
  }
  return entries.map((entry) => ({ ...entry, text: entry.text.trim() }));
}
