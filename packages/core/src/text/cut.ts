// Longer than any real character, so the segmenter never has to read the whole text.
const LOOK_BACK = 256;

/** The longest start of `text` within `max` UTF-16 units that splits no visible character. */
export function cutText(text: string, max: number): string {
  if (text.length <= max) return text;
  if (max <= 0) return "";
  const from = Math.max(text.lastIndexOf("\n", max - 1) + 1, max - LOOK_BACK, 0);
  const split = new Intl.Segmenter().segment(text.slice(from, max + 2)).containing(max - from);
  const end = from + (split?.index ?? 0);
  // A pile of combining marks longer than the look-back is cut between code points.
  return text.slice(0, (text.codePointAt(end - 1) ?? 0) > 0xffff ? end - 1 : end);
}
