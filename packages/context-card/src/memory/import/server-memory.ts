// The knowledge graph of @modelcontextprotocol/server-memory: one entity or relation to a line.
import { damagedFile } from "../../project/parse-errors.js";
import { field, itemsOf, lineOf } from "../../project/values.js";
import type { Entry } from "./entry.js";

// Each observation repeats its entity's name.
const MAX_NAME_LENGTH = 1000;

export function* graphEntries(text: string, name: string): Generator<Entry> {
  let line = 1;
  for (const [source] of text.matchAll(/\r\n?|\n|[^\r\n]+/g)) {
    if (/^[\r\n]/.test(source)) line++;
    if (!source.trim()) continue;
    const record = recordIn(source);
    if ((lineOf(field(record, "name"))?.length ?? 0) > MAX_NAME_LENGTH)
      throw damagedFile(name, `a name is over the limit of ${MAX_NAME_LENGTH} characters`, line);
    const entries = entriesOf(record, line);
    if (!entries) throw damagedFile(name, "not an entity or a relation as one line of JSON", line);
    yield* entries;
  }
}

function recordIn(source: string): unknown {
  try {
    return JSON.parse(source.trim());
  } catch {
    return undefined;
  }
}

/** Each observation becomes a fact that names its entity, so that it still makes sense alone. */
function entriesOf(record: unknown, line: number): Iterable<Entry> | undefined {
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
  return (function* () {
    for (const observation of observations) yield { line, text: `${name}: ${observation}`, tags };
  })();
}
