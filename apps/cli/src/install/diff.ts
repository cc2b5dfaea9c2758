import type { Edit } from "@mcp-cards/hosts";
import { structuredPatch } from "diff";
import { SECRET_NAME } from "../output.js";

const SETTING = /([\w-]+["']?\s*[:=]\s*)("(?:[^"\\]|\\.)*"|'[^']*'|[^\s,{}[\]][^,{}]*)/g;

/** Only the changed lines: their neighbours are other servers' settings, secrets included. */
export function diffLines(path: string, { before, after }: Edit): string[] {
  const { hunks } = structuredPatch(path, path, before, after, "", "", { context: 0 });
  return [
    `--- ${path}`,
    `+++ ${path}`,
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines.map((line) => hideSecrets(line.replace(/\r$/, ""))),
    ]),
  ];
}

const hideSecrets = (line: string): string =>
  line.replace(SETTING, (whole, name: string) => (SECRET_NAME.test(name) ? `${name}"…"` : whole));
