import { counted, cutText } from "@mcp-cards/core";
import type { Card } from "./model.js";

const ONE_LINER_LENGTH = 140;
const SHORTEST_CLAUSE = 40;

/** Control characters are replaced, as they could drive the terminal that prints them. */
export const oneLine = (text: string): string =>
  text
    .replace(/[\s\u0085]+/g, " ")
    .replace(/\p{Cc}/gu, "\ufffd")
    .trim();

/** `text` on one line: whole if it fits, else its first sentence, else cut at a word with "…". */
export function clip(text: string, max: number): string {
  const line = oneLine(text);
  if (line.length <= max) return line;
  const sentenceEnd = line.slice(0, max + 1).search(/[.!?](?= )|[。！？]/);
  if (sentenceEnd >= 0 && sentenceEnd < max) return line.slice(0, sentenceEnd + 1);
  const start = cutText(line, max - 1);
  const space = line.lastIndexOf(" ", start.length);
  // Chinese has few spaces, and stopping at an early one would lose most of the line.
  const words = space > max / 2 ? line.slice(0, space) : start;
  return `${words.replace(/[ ,;:，、；：–—-]+$/, "")}…`;
}

export function oneLinerOf({ oneLiner, description = "" }: Card): string {
  if (oneLiner !== undefined) return oneLine(oneLiner);
  const line = oneLine(description);
  const clipped = clip(line, ONE_LINER_LENGTH);
  if (clipped === line || !clipped.endsWith("…")) return clipped;
  const clauseEnd = line.slice(0, ONE_LINER_LENGTH + 3).search(/ [-–—] |[;:] |[；：]/);
  return clauseEnd >= SHORTEST_CLAUSE && clauseEnd <= ONE_LINER_LENGTH
    ? line.slice(0, clauseEnd)
    : clipped;
}

export const nameOf = (card: Card): string => oneLine(card.name) || "(unnamed)";

/** The initials of the first two words, or one character of a script that has no capitals. */
export function monogramOf(name: string): string {
  const ownName = name.split("/").findLast((part) => /[\p{L}\p{N}]/u.test(part)) ?? "";
  const [first = "·", second = ""] = Array.from(
    ownName.matchAll(/([\p{L}\p{N}]\p{M}{0,3})[\p{L}\p{N}\p{M}'’]*/gu),
    (word) => word[1] ?? "",
  );
  const cased = /[\p{Lu}\p{Ll}\p{N}]/u;
  return (cased.test(first) && cased.test(second) ? first + second : first).toUpperCase();
}

/** What to say under `shown` facts out of `total`, if that is not all of them. */
export function omittedFactsNote(
  shown: number,
  total: number,
  notices: string[] = [],
): string | undefined {
  const rest = total - shown;
  // With a notice, there may be facts that could not be read.
  if (rest <= 0) return shown + notices.length === 0 ? "Nothing is remembered yet." : undefined;
  return `${counted(rest, shown > 0 ? "more fact" : "fact")} ${rest === 1 ? "is" : "are"} not shown.`;
}

export const hasNoContext = ({ documents, notices = [] }: NonNullable<Card["context"]>): boolean =>
  documents.length + notices.length === 0;

export const versionLabel = (version: string | undefined): string | undefined =>
  version?.replace(/^(?=\d)/, "v");

export const NO_CONTEXT = "No instructions are written yet.";
export const NO_DISCOVERY = "Nothing is published yet.";

/** Splits `text` so that the odd parts are what stood between single backticks. */
export const splitCode = (text: string): string[] => text.split(/(?<!`)`([^`\n]+)`(?!`)/);

export type CardFact = NonNullable<Card["memory"]>["facts"][number];

export const isStale = ({ citations = [] }: CardFact): boolean =>
  citations.some(({ state }) => state === "changed" || state === "gone");
