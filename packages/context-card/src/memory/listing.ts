import { counted, cutText, fence, revealInvisible } from "@mcp-cards/core";
import { shorten } from "../text/shorten.js";
import { type CheckedCitation, type CheckedFact, isStale } from "./citations/check.js";
import { localDay } from "./dates.js";
import { expiryProblem } from "./expiry.js";
import { MAX_ID_LENGTH } from "./fact-input.js";
import type { Page } from "./memory.js";
import type { Fact } from "./store.js";

const LISTED_TEXT_LENGTH = 1000;
const BRIEF_TEXT_LENGTH = 240;
// Hosts refuse very long replies.
const PAGE_LENGTH = 20_000;

/** One fact in a list. Its later lines are indented, so that none can pass for another fact. */
export function factLine(fact: CheckedFact, maxLength = LISTED_TEXT_LENGTH): string {
  const { id, text, tags = [], verified, expires, folder, priority, replacedBy } = fact;
  const shown = cutText(text, maxLength);
  const cut =
    shown === text ? "" : `… (${text.length - shown.length} more characters: recall it by id)`;
  const notes = [
    isStale(fact) && "STALE",
    replacedBy && `replaced by ${replacedBy}`,
    priority === "critical" && "pinned",
    tags.length > 0 && `tags: ${tags.join(", ")}`,
    verified && !isStale(fact) && "verified",
    originOf(fact),
    expires && `expires ${expires}`,
    ...(fact.citations ?? []).map(citationNote),
    ...ambiguityNotes(fact),
    folder && `kept in ${folder}/`,
  ].filter(Boolean);
  const line = `[${cutText(id, MAX_ID_LENGTH)}] ${shown.trim()}${cut}${notes.length > 0 ? ` (${cutText(notes.join("; "), LISTED_TEXT_LENGTH)})` : ""}`;
  return `- ${line.replace(/\r?\n/g, "\n  ")}`;
}

/** One fact on one short line, with only the notes that say how far to trust it. */
export function briefLine(fact: CheckedFact, isPersonal: boolean): string {
  const stale = fact.citations?.find((citation) => isStale({ ...fact, citations: [citation] }));
  const notes = [
    stale && `STALE: ${citationNote(stale)}`,
    isPersonal && "personal",
    fact.expires && `expires ${fact.expires}`,
    dayOf(fact),
  ].filter(Boolean);
  const brief = (text: string, maxLength: number): string =>
    shorten(revealInvisible(shorten(text, maxLength)), maxLength).replace(/\s+/g, " ");
  const about = notes.length > 0 ? ` (${brief(notes.join("; "), 120)})` : "";
  return `- [${brief(fact.id, 60)}] ${brief(fact.text.trim(), BRIEF_TEXT_LENGTH)}${about}`;
}

const dayOf = ({ date }: Fact): string | undefined =>
  date && /^\d{4}-\d\d-\d\dT/.test(date) && Date.parse(date) ? localDay(Date.parse(date)) : date;

/** As in "2026-01-02 by Ada at 1a2b3c4". */
export const originOf = (fact: Fact): string =>
  [dayOf(fact), fact.author && `by ${fact.author}`, fact.commit && `at ${fact.commit.slice(0, 7)}`]
    .filter(Boolean)
    .join(" ");

export function citationNote({ state, place, was }: CheckedCitation): string {
  const from = was ? `, moved from ${was}` : "";
  if (state === "gone") return `${place} is gone`;
  return state === "changed" ? `${place} has changed${from}` : `cites ${place}${from}`;
}

/** Notes on hand-written values that may have been misread. They quote the file, so fence them. */
export function ambiguityNotes({ expires, comment }: Pick<Fact, "expires" | "comment">): string[] {
  const fault = expires && expiryProblem(expires);
  return [
    ...(fault
      ? [`its expiry is ${fault}, so it may be out of date: write that as YYYY-MM-DD`]
      : []),
    ...(comment ? [`in the file its text is followed by the comment: ${comment}`] : []),
  ];
}

/** Facts are fenced as data, since a teammate or a mailbox card may have written them. */
export const fenceFacts = (lines: readonly string[]): string =>
  fence("stored data from memory", lines.join("\n"));

export const STALE_ADVICE =
  "STALE means that the cited code has changed. Check the code, then remember the fact again with its id and files, or forget it.";

export function leftOutNote({ expired, replaced }: Pick<Page, "expired" | "replaced">): string {
  const kinds = [
    expired > 0 && counted(expired, "expired fact"),
    replaced > 0 && counted(replaced, "replaced fact"),
  ].filter(Boolean);
  return kinds.length > 0 ? `Left out: ${kinds.join(" and ")}.` : "";
}

export function pageText(page: Page, source: string, isRanked: boolean): string {
  const lines: string[] = [];
  let length = 0;
  for (const fact of page.facts) {
    const line = factLine(fact);
    length += line.length;
    if (length > PAGE_LENGTH && lines.length > 0) break;
    lines.push(line);
  }
  const leftOut = ` ${leftOutNote(page)}`.trimEnd();
  if (lines.length === 0)
    return `(no ${page.total > 0 ? "more " : "matching "}facts in ${source}; total ${page.total})${leftOut}`;
  const cursor = page.cursorAfter(lines.length);
  return [
    `Facts ${page.offset + 1}-${page.offset + lines.length} of ${page.total} in ${source}, ${isRanked ? "best" : "newest"} first.${leftOut}`,
    fenceFacts(lines),
    ...(page.facts.slice(0, lines.length).some(isStale) ? [STALE_ADVICE] : []),
    ...(cursor
      ? [
          `For the other ${page.total - page.offset - lines.length}, repeat the call with cursor "${cursor}".`,
        ]
      : []),
  ].join("\n");
}
