import { cutText, UserError } from "@mcp-cards/core";
import { damagedFile } from "../../project/parse-errors.js";
import { credentialIn } from "../../text/credentials.js";
import { MAX_TAG_LENGTH, MAX_TAGS, MAX_TEXT_LENGTH } from "../fact-input.js";
import { canonicalText, unusedId } from "../ids.js";
import type { Fact } from "../store.js";
import { normalizeTags } from "../tags.js";
import type { Entry } from "./entry.js";
import { entriesAt } from "./sources.js";

const MAX_ENTRIES = 200_000;

export interface ImportPlan {
  facts: Fact[];
  /** How many of the file's facts were stored already. */
  known: number;
  /** Why each of the rest is left out. */
  refused: string[];
}

/** What importing these files or folders would add to `existing`. */
export function planImport(
  paths: readonly string[],
  existing: readonly Fact[],
  extraTags: readonly string[],
): ImportPlan {
  const path = paths.join(" with ");
  const entries: Entry[] = [];
  for (const entry of entriesAt(paths)) {
    if (entries.push(entry) > MAX_ENTRIES)
      throw damagedFile(path, `it is over the limit of ${MAX_ENTRIES} facts`);
  }
  if (entries.length === 0) {
    throw new UserError({
      code: "nothing_to_import",
      message: `${path} holds no facts.`,
      next: "Give a Markdown file with bullets, a host's memory folder, a .fafm file, or server-memory's JSONL file.",
    });
  }

  const stored = new Set(existing.map((fact) => canonicalText(fact.text)));
  const ids = new Set(existing.map(({ id }) => id));
  const added = new Map<string, Fact>();
  const refused: string[] = [];
  let known = 0;
  for (const { file, line, text, tags: given, ...kept } of entries) {
    const where = [line && `line ${line}`, file].filter(Boolean).join(" of ");
    const place = where || `the fact ${JSON.stringify(cutText(kept.id ?? "", 100))}`;
    if (text.length > MAX_TEXT_LENGTH) {
      refused.push(`${place} is over ${MAX_TEXT_LENGTH} characters.`);
      continue;
    }
    const key = canonicalText(text);
    // Twice the limit, so that a credential which the cut would split is still seen.
    const tags = given.map((tag) => cutText(tag, 2 * MAX_TAG_LENGTH));
    const credential = credentialIn([text, ...tags].join("\n"));
    if (credential) refused.push(`${place} looks like it holds ${credential}.`);
    else if (stored.has(key)) known++;
    else {
      const id = kept.id && !ids.has(kept.id) ? kept.id : unusedId(text, (one) => ids.has(one));
      // The same bullet under two headings is one fact with both tags.
      const fact: Fact = added.get(key) ?? { ...kept, id, text };
      const all = normalizeTags(
        [...(fact.tags ?? []), ...tags, ...extraTags].map((tag) => cutText(tag, MAX_TAG_LENGTH)),
      );
      if (all.length > MAX_TAGS)
        refused.push(`the tags of ${place} that pass its fact's limit of ${MAX_TAGS}.`);
      ids.add(fact.id);
      added.set(key, { ...fact, tags: all.slice(0, MAX_TAGS) });
    }
  }
  return { facts: [...added.values()], known, refused };
}
