import { counted, cutText, fence } from "@mcp-cards/core";
import { expiryFault } from "./expiry.js";
import { MAX_ID_LENGTH } from "./limits.js";
import type { Page } from "./memory.js";
import type { Fact } from "./store.js";

const LISTED_TEXT_LENGTH = 1000;
// Hosts refuse very long replies.
const PAGE_LENGTH = 20_000;

/** One fact in a list. Its later lines are indented, so that none can pass for another fact. */
export function factLine(
  { id, text, tags = [], verified, expires, folder, comment }: Fact,
  maxLength = LISTED_TEXT_LENGTH,
): string {
  const shown = cutText(text, maxLength);
  const cut =
    shown === text ? "" : `… (${text.length - shown.length} more characters: recall it by id)`;
  const notes = [
    tags.length > 0 && `tags: ${tags.join(", ")}`,
    verified && "verified",
    expires && `expires ${expires}`,
    ...doubtsAbout({ expires, comment }),
    folder && `kept in ${folder}/`,
  ].filter(Boolean);
  const line = `[${cutText(id, MAX_ID_LENGTH)}] ${shown.trim()}${cut}${notes.length > 0 ? ` (${cutText(notes.join("; "), LISTED_TEXT_LENGTH)})` : ""}`;
  return `- ${line.replace(/\r?\n/g, "\n  ")}`;
}

/** Where the file may not say what its writer meant. These quote it, so they belong in a fence. */
export function doubtsAbout({ expires, comment }: Pick<Fact, "expires" | "comment">): string[] {
  const fault = expires && expiryFault(expires);
  return [
    ...(fault
      ? [`its expiry is ${fault}, so it may be out of date: write that as YYYY-MM-DD`]
      : []),
    ...(comment ? [`in the file its text is followed by the comment: ${comment}`] : []),
  ];
}

/** A teammate or a mailbox card may have put a fact there. */
export const asStoredData = (lines: readonly string[]): string =>
  fence("stored data from memory", lines.join("\n"));

export function pageText(page: Page, source: string, isRanked: boolean): string {
  const lines: string[] = [];
  let length = 0;
  for (const fact of page.facts) {
    const line = factLine(fact);
    length += line.length;
    if (length > PAGE_LENGTH && lines.length > 0) break;
    lines.push(line);
  }
  const expired = page.expired > 0 ? ` Left out: ${counted(page.expired, "expired fact")}.` : "";
  if (lines.length === 0)
    return `(no ${page.total > 0 ? "more " : "matching "}facts in ${source}; total ${page.total})${expired}`;
  const cursor = page.cursorAfter(lines.length);
  return [
    `Facts ${page.offset + 1}-${page.offset + lines.length} of ${page.total} in ${source}, ${isRanked ? "best" : "newest"} first.${expired}`,
    asStoredData(lines),
    ...(cursor
      ? [
          `For the other ${page.total - page.offset - lines.length}, repeat the call with cursor "${cursor}".`,
        ]
      : []),
  ].join("\n");
}
