import { isDeepStrictEqual } from "node:util";
import { isObject } from "@mcp-cards/core";
import { isSeq } from "yaml";
import { parseYaml, parseYamlDocument } from "../../project/yaml.js";
import { MEMORY_FILE } from "../../sources.js";
import { endOf } from "../expiry.js";
import { editList } from "../fafm/edits.js";
import { factOf } from "../fafm/fact.js";
import { applySplices } from "../fafm/splices.js";
import { MAX_TAGS } from "../limits.js";
import { tidyTags } from "../tags.js";

/** Two list items that differ only in tags and expiry, as one: with all the tags, and lasting longest. */
export function united(mine: string, other: string): string | undefined {
  const [ours, theirs] = [mine, other].map(
    (source) => (parseYaml(source, MEMORY_FILE) as unknown[])[0],
  );
  const rest = (item: unknown): unknown =>
    isObject(item) ? { ...item, tags: 0, expires_at: 0 } : item;
  const [old, added] = [factOf(ours), factOf(theirs)];
  const list = parseYamlDocument(mine, MEMORY_FILE).contents;
  if (!old || !added || !isSeq(list) || !isDeepStrictEqual(rest(ours), rest(theirs)))
    return undefined;
  const tags = tidyTags([...(old.tags ?? []), ...(added.tags ?? [])]);
  if (tags.length > MAX_TAGS) return undefined;
  const { expires } = endOf(added.expires) > endOf(old.expires) ? added : old;
  const change = { kind: "replace", index: 0, old, fact: { ...old, tags, expires } } as const;
  return applySplices(mine, editList({ text: mine, lineEnd: "\n" }, list, change));
}
