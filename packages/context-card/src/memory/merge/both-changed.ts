// What becomes of a fact that both sides changed. Each side is one list item, as it is written.
import { isDeepStrictEqual } from "node:util";
import { isObject } from "@mcp-cards/core";
import { isSeq } from "yaml";
import { parseYaml, parseYamlDocument } from "../../project/yaml.js";
import { MEMORY_FILE } from "../../sources.js";
import { expiryTime } from "../expiry.js";
import { MAX_TAGS } from "../fact-input.js";
import { editList } from "../fafm/edits.js";
import { factOf } from "../fafm/fact.js";
import { applySplices } from "../fafm/splices.js";
import { idFor } from "../ids.js";
import { timeOf } from "../order.js";
import type { Fact } from "../store.js";
import { normalizeTags } from "../tags.js";

const itemIn = (source: string): unknown => (parseYaml(source, MEMORY_FILE) as unknown[])[0];
const factIn = (source: string): Fact => factOf(itemIn(source)) as Fact;

function edited(source: string, changes: Partial<Fact>): string {
  const [old, list] = [factIn(source), parseYamlDocument(source, MEMORY_FILE).contents];
  const change = { kind: "replace", index: 0, old, fact: { ...old, ...changes } } as const;
  const splices = isSeq(list) ? editList({ text: source, lineEnd: "\n" }, list, change) : [];
  return applySplices(source, splices);
}

/** Merges two versions that differ only in tags, expiry and origin: all tags, the later expiry. */
export function combineMetadata(mine: string, other: string): string | undefined {
  const rest = (item: unknown): unknown =>
    isObject(item) ? { ...item, tags: 0, expires_at: 0, timestamp: 0, commit: 0, author: 0 } : item;
  if (!isDeepStrictEqual(rest(itemIn(mine)), rest(itemIn(other)))) return undefined;
  const [old, added] = [factIn(mine), factIn(other)];
  const tags = normalizeTags([...(old.tags ?? []), ...(added.tags ?? [])]);
  if (tags.length > MAX_TAGS) return undefined;
  const { expires } = expiryTime(added.expires) > expiryTime(old.expires) ? added : old;
  return edited(mine, { tags, expires });
}

/** Resolves any conflict without losing text. "" is a side that forgot the fact. */
export function keepBoth(mine: string, other: string): { text: string; note?: string } {
  if (!mine || !other) {
    const { id } = factIn(mine || other);
    return { text: mine || other, note: `Kept [${id}], which one side changed and one forgot.` };
  }
  const isMineNewer = timeOf(factIn(mine)) >= timeOf(factIn(other));
  const [newer, older] = isMineNewer ? [mine, other] : [other, mine];
  const [kept, { text }] = [factIn(newer), factIn(older)];
  if (kept.text === text) return { text: newer };
  const id = idFor(text) === kept.id ? `${kept.id}-2` : idFor(text);
  return {
    text: edited(older, { id }) + newer,
    note: `Both sides wrote [${kept.id}]. The newer text keeps that id, and the other is now [${id}]: forget the one that is wrong.`,
  };
}
