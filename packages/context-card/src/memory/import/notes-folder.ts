// The memory folder of Claude Code or Gemini CLI: an index, MEMORY.md, beside a file for each topic.

import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { parseMarkdown } from "../../instructions/document.js";
import { tooLarge } from "../../project/parse-errors.js";
import { lineOf } from "../../project/values.js";
import { parseYaml } from "../../project/yaml.js";
import { bulletEntries } from "./bullets.js";
import type { Entry } from "./entry.js";

export const INDEX_FILE = "MEMORY.md";
const MAX_NOTES = 5000;
const FRONT_MATTER = /^---[ \t]*\n(.*?\n)---[ \t]*(?:\n|$)/s;
// As in "[Title](file.md) — hook".
const POINTER = /^\[[^\]]{0,300}\]\((?:\.\/)?([^)\s]{1,300})\)/;
const LIST_LINE = /^(?:[ \t]|[-*+•] |\d{1,9}[.)] |$)/;

export function notesIn(folder: string): string[] {
  const names = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.md$/i.test(entry.name))
    .map(({ name }) => join(folder, name));
  if (names.length <= MAX_NOTES) return names.sort();
  throw tooLarge(folder, `${MAX_NOTES} Markdown files`, "Import it in parts.");
}

/** Claude Code writes one fact to a file, under front matter that names it. */
export function namedNote(text: string, path: string): Entry | undefined {
  const [head = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  // A model writes it, and may leave a colon unquoted.
  const lineAfter = (key: string): string | undefined => {
    const written = new RegExp(`^ *${key}: +(.+(?:\\n +(?!type:).+)*)`, "m").exec(yaml)?.[1];
    return lineOf(written && /^["'|>]/.test(written) ? parseYaml(written, path) : written);
  };
  const [name, description, type] = ["name", "description", "type"].map(lineAfter);
  if (!name || !(description || type)) return undefined;
  const body = text.slice(head.length).trim();
  const parts = description && !body.includes(description) ? [description, body] : [body];
  return { id: basename(path, ".md"), text: parts.join("\n\n").trim(), tags: type ? [type] : [] };
}

/** Under each heading, a list gives a fact for each bullet, and anything else is one fact. */
export function noteEntries(text: string, path: string, siblings: ReadonlySet<string>): Entry[] {
  const { sections } = parseMarkdown(text, path).outline;
  const lines = text.split("\n");
  return [undefined, ...sections].flatMap((section, at): Entry[] => {
    const line = section?.line ?? 0;
    const body = lines.slice(line, (sections[at]?.line ?? Infinity) - 1);
    const isOwnTopic = section && (section.level > 1 || basename(path) !== INDEX_FILE);
    const tags = isOwnTopic ? [section.heading] : [];
    const isList = body.every((one) => LIST_LINE.test(one));
    const bullets = isList ? bulletEntries(body.join("\n"), path) : [];
    const pointsToNote = (one: string): boolean => siblings.has(POINTER.exec(one)?.[1] ?? "");
    if (bullets.length > 0) {
      return bullets
        .filter((entry) => !pointsToNote(entry.text))
        .map((entry) => ({ ...entry, line: line + (entry.line ?? 0), tags }));
    }
    const prose = body
      .filter((one) => !pointsToNote(one.slice(2)))
      .join("\n")
      .trim();
    return prose ? [{ line: line + 1, text: prose, tags }] : [];
  });
}
