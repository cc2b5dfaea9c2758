// Edits to text by offset, which leave every other byte as it is.

export interface Span {
  start: number;
  end: number;
}

export const splice = (text: string, { start, end }: Span, insert = ""): string =>
  text.slice(0, start) + insert + text.slice(end);

export const insertAt = (text: string, offset: number, insert: string): string =>
  splice(text, { start: offset, end: offset }, insert);

export const lineStart = (text: string, offset: number): number =>
  text.slice(0, offset).lastIndexOf("\n") + 1;

export const lineEnd = (text: string, offset: number): number =>
  offset + text.slice(offset).search(/\r?\n|$/);

/** The last line's, so that in a file with both kinds an appended line can be taken off again. */
export const lastLineBreak = (text: string): string =>
  text[text.lastIndexOf("\n") - 1] === "\r" ? "\r\n" : "\n";

/** Removes whole lines, with up to `breaks` line breaks before them, or else after them. */
export function removeLines(text: string, { start, end }: Span, breaks = 1): string {
  const [head, tail] = [text.slice(0, lineStart(text, start)), text.slice(lineEnd(text, end))];
  const run = `(?:\\r?\\n){1,${breaks}}`;
  if (head === "") return tail.replace(new RegExp(`^${run}`), "");
  return head.replace(new RegExp(`${run}$`), "") + tail;
}

/** Adds to a map in braces, as TOML and YAML write one. */
export function addInBraces(text: string, open: number, members: Span[], member: string): string {
  const last = members.at(-1);
  return last ? insertAt(text, last.end, `, ${member}`) : insertAt(text, open + 1, member);
}

export function removeInBraces(text: string, members: Span[], index: number): string {
  const [previous, member, next] = [members[index - 1], members[index], members[index + 1]];
  if (!member) return text;
  if (previous) return splice(text, { start: previous.end, end: member.end });
  return splice(text, { start: member.start, end: next?.start ?? member.end });
}
