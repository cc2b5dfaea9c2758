import type { ConfigFile, Edit, ServerEntry } from "@mcp-cards/hosts";
import { structuredPatch } from "diff";

/** A quoted string, or a bare word, which may have colons inside it. */
const WORD = /"(?:[^"\\]|\\.)*"|'[^']*'|(?:[^\s"',:{}[\]]|:(?![\s"'{[]|$))+/g;
const AFTER_A_KEY = /^(?: ?:| =)/;
const SYNTAX = /^(?:[-=#]|\/\/|true|false|null)$/;

/**
 * Only the changed lines. A line may be shared with other servers, and a secret can look like
 * anything, so a value is shown only if it is a part of `ours`.
 */
export function diffLines(
  { path, format }: ConfigFile,
  { before, after }: Edit,
  ours: readonly ServerEntry[],
): string[] {
  const ourText = ours.map((entry) => format.add({ path, text: "\n" }, entry));
  const ourWords = new Set(ourText.flatMap((text) => text.split("\n").flatMap(wordsIn)));
  const hideValues = (line: string): string =>
    line.replace(WORD, (word: string, at: number) => {
      const isKey = AFTER_A_KEY.test(line.slice(at + word.length, at + word.length + 2));
      if (isKey || ourWords.has(word) || SYNTAX.test(word)) return word;
      return /^["']/.test(word) ? '"…"' : "…";
    });
  const { hunks } = structuredPatch(path, path, before, after, "", "", { context: 0 });
  return [
    `--- ${path}`,
    `+++ ${path}`,
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines.map((line) =>
        line.startsWith("\\") ? line : line[0] + hideValues(line.slice(1).replace(/\r$/, "")),
      ),
    ]),
  ];
}

const wordsIn = (line: string): string[] => line.match(WORD) ?? [];
