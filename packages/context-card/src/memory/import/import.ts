import { cutText, UserError } from "@mcp-cards/core";
import { fileNotFound, readText } from "@mcp-cards/core/files";
import { credentialIn } from "../credentials.js";
import { plainText } from "../ids.js";
import { MAX_TAG_LENGTH, MAX_TEXT_LENGTH } from "../limits.js";
import { tidyTags, unusedId } from "../memory.js";
import type { Fact } from "../store.js";
import { bulletEntries } from "./bullets.js";
import { graphEntries } from "./server-memory.js";

const MAX_IMPORT_BYTES = 32 * 2 ** 20;

export interface ImportPlan {
  facts: Fact[];
  /** How many of the file's facts were stored already. */
  known: number;
  /** Why each of the rest is left out. */
  refused: string[];
}

/** What importing the file at `path` would add to `existing`. Its content tells its kind. */
export function planImport(
  path: string,
  existing: readonly Fact[],
  extraTags: readonly string[],
): ImportPlan {
  const text = readText(path, { maxBytes: MAX_IMPORT_BYTES })?.text;
  if (text === undefined) throw fileNotFound(path);
  const isGraph = /\.jsonl?$/i.test(path) || text.trimStart().startsWith("{");
  const entries = isGraph ? graphEntries(text, path) : bulletEntries(text, path);
  if (entries.length === 0) {
    throw new UserError({
      code: "nothing_to_import",
      message: `${path} holds no facts.`,
      next: "Give a Markdown file with bullets, or server-memory's JSONL file.",
    });
  }

  const stored = new Set(existing.map((fact) => plainText(fact.text)));
  const ids = new Set(existing.map(({ id }) => id));
  const added = new Map<string, Fact>();
  const refused: string[] = [];
  let known = 0;
  for (const { line, text, tags } of entries) {
    const key = plainText(text);
    const credential = credentialIn([text, ...tags].join("\n"));
    if (credential) refused.push(`line ${line} looks like it holds ${credential}.`);
    else if (text.length > MAX_TEXT_LENGTH)
      refused.push(`line ${line} is over ${MAX_TEXT_LENGTH} characters.`);
    else if (stored.has(key)) known++;
    else {
      // The same bullet under two headings is one fact with both tags.
      const fact = added.get(key) ?? { id: unusedId(text, (id) => ids.has(id)), text };
      const all = [...(fact.tags ?? []), ...tags, ...extraTags].map((tag) =>
        cutText(tag, MAX_TAG_LENGTH),
      );
      ids.add(fact.id);
      added.set(key, { ...fact, tags: tidyTags(all) });
    }
  }
  return { facts: [...added.values()], known, refused };
}
