// The full parse. It defines what a file means; the faster readers must agree with it.
import { isObject, type JsonObject, lineAt } from "@mcp-cards/core";
import { type Document, isNode, isSeq } from "yaml";
import { damagedFile } from "../../project/parse-errors.js";
import { field, itemsOf, lineOf } from "../../project/values.js";
import { parseYamlDocument, plainValueOf } from "../../project/yaml.js";
import type { Fact } from "../store.js";
import { factAt } from "./fact.js";

const LOOKALIKES = { memory: /^memor(?:ys?|ies)$/i, facts: /^facts?$/i };

export interface Header {
  profile: string | undefined;
  /** Records under `memory.entries`, which early files have in place of facts. */
  legacyEntries: number;
}

export interface FullParse {
  document: Document.Parsed;
  header: Header;
  facts: Fact[];
}

export function parseFull(text: string, name: string): FullParse {
  const document = parseYamlDocument(text, name);
  const fault = (path: (string | number)[], what: string): Error => {
    const node = path.length > 0 ? document.getIn(path, true) : document.contents;
    return damagedFile(name, what, lineAt(text, (isNode(node) && node.range?.[0]) || 0));
  };
  // A misplaced or misspelt key must not read as "no facts".
  const child = (parent: JsonObject, path: string[], key: "memory" | "facts"): unknown => {
    const isLike = (other: string): boolean => LOOKALIKES[key].test(other);
    const lookalike = key in parent ? undefined : Object.keys(parent).find(isLike);
    if (lookalike) throw fault([...path, lookalike], `the key must be spelt "${key}"`);
    return parent[key];
  };

  const root = plainValueOf(document, name) ?? {};
  if (!isObject(root)) throw fault([], 'the file must be a map with the key "memory"');
  const memory = child(root, [], "memory") ?? {};
  if (!isObject(memory)) throw fault(["memory"], '"memory" must be a map with the key "facts"');
  if (memory.facts === undefined && field(root, "facts") !== undefined) {
    throw fault(["facts"], '"facts" must be indented under "memory"');
  }
  const items = child(memory, ["memory"], "facts") ?? [];
  if (!Array.isArray(items)) throw fault(["memory", "facts"], '"facts" must be a list');

  const list = document.getIn(["memory", "facts"], true);
  const facts = items.map((item, index) => {
    const fact = factAt(item, list, index, text);
    if (fact) return fact;
    throw fault(
      isSeq(list) ? ["memory", "facts", index] : ["memory"],
      'this fact has no "text" (quote a bare fact that holds a colon)',
    );
  });
  const header = { profile: lineOf(root.profile), legacyEntries: itemsOf(memory.entries).length };
  return { document, header, facts };
}
