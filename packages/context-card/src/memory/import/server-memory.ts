// The knowledge graph of @modelcontextprotocol/server-memory: one entity or relation to a line.
import { damagedFile } from "../../project/damage.js";
import { field, itemsOf, lineOf } from "../../project/values.js";
import type { Entry } from "./entry.js";

export function graphEntries(text: string, name: string): Entry[] {
  return text.split(/\r\n?|\n/).flatMap((source, index) => {
    const line = index + 1;
    if (!source.trim()) return [];
    const entries = entriesOf(recordIn(source), line);
    if (entries) return entries;
    throw damagedFile(name, line, "not an entity or a relation as one line of JSON");
  });
}

function recordIn(source: string): unknown {
  try {
    return JSON.parse(source.trim());
  } catch {
    return undefined;
  }
}

/** Each observation becomes a fact that names its entity, so that it still makes sense alone. */
function entriesOf(record: unknown, line: number): Entry[] | undefined {
  const [type, name, kind, from, relation, to] = [
    "type",
    "name",
    "entityType",
    "from",
    "relationType",
    "to",
  ].map((key) => lineOf(field(record, key)));
  if (type === "relation" && from && relation && to)
    return [{ line, text: `${from} ${relation} ${to}`, tags: [from, to] }];
  const observations = itemsOf(field(record, "observations"));
  if (type !== "entity" || !name || observations.some((one) => typeof one === "object"))
    return undefined;
  const tags = kind ? [name, kind] : [name];
  if (observations.length === 0) return [{ line, text: kind ? `${name} (${kind})` : name, tags }];
  return observations.map((observation) => ({ line, text: `${name}: ${observation}`, tags }));
}
