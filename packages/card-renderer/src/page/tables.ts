import { cutText } from "@mcp-cards/core";
import type { Token } from "markdown-it";

/** About what fits across a printed page, counting the gap after each column. */
const PAGE_CHARACTERS = 72;
const GAP_CHARACTERS = 3;
const MAX_LABEL = 40;
/** Chinese, Japanese and Korean may break between any two characters. */
const WORD = /[^\s\u2e80-\ud7af]+/g;

const wordsOf = (inline: Token | undefined): string =>
  inline?.children?.map(({ content }) => content).join("") ?? "";

function markIfWide(table: Token, cells: { cell: Token; text: string }[]): void {
  const labels = cells.filter(({ cell }) => cell.tag === "th").map(({ text }) => text);
  const widths = labels.map(() => 0);
  for (const [index, { text }] of cells.entries()) {
    const column = index % labels.length;
    for (const [word] of text.matchAll(WORD))
      widths[column] = Math.max(widths[column] ?? 0, word.length);
  }
  if (widths.reduce((sum, width) => sum + width + GAP_CHARACTERS, 0) <= PAGE_CHARACTERS) return;
  table.attrSet("class", "wide");
  for (const [index, { cell }] of cells.entries())
    if (cell.tag === "td")
      cell.attrSet("data-label", cutText(labels[index % labels.length] ?? "", MAX_LABEL));
}

/** A table whose words cannot stand side by side on paper is printed a row at a time, with labels. */
export function markWideTables(tokens: Token[]): void {
  let table: Token | undefined;
  let cells: { cell: Token; text: string }[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.type === "table_open") [table, cells] = [token, []];
    else if (/^t[hd]_open$/.test(token.type))
      cells.push({ cell: token, text: wordsOf(tokens[index + 1]) });
    else if (token.type === "table_close" && table) markIfWide(table, cells);
  }
}
