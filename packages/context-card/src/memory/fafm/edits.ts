// What adding, replacing and removing a fact does to the text around it.
import { doubleQuoted } from "@mcp-cards/core";
import { type Document, isMap, isSeq, type YAMLMap, type YAMLSeq } from "yaml";
import type { Fact } from "../store.js";
import { LINE_FIELDS } from "./fact.js";
import {
  appendToFlow,
  columnOf,
  endOf,
  type Field,
  flowMap,
  insertLines,
  isBlockMap,
  lineAfter,
  lineStart,
  pairOf,
  replaceNode,
  replaceValue,
  type Source,
  type Splice,
  setFields,
  startOf,
} from "./splices.js";

export type Change =
  | { kind: "append"; facts: readonly Fact[] }
  | { kind: "replace"; index: number; old: Fact; fact: Fact }
  | { kind: "remove"; index: number };

const writtenList = (items: readonly string[] = []): string =>
  `[${items.map(doubleQuoted).join(", ")}]`;
const writtenLine = (value: string | undefined): string => (value ? doubleQuoted(value) : "null");
const statusField = ({ verified }: Fact): Field => [
  "verification_status",
  verified ? '"verified"' : '"unverified"',
];
const priorityField = ({ priority }: Fact): Field => ["priority", `"${priority ?? "standard"}"`];

/** Those that a new fact has only if they are set. */
const optionalFields = (fact: Fact): Field[] => [
  ["tags", writtenList(fact.tags)],
  ["expires_at", writtenLine(fact.expires)],
  ["files", writtenList(fact.files)],
  ...LINE_FIELDS.map(([name, key]): Field => [key, writtenLine(fact[name])]),
];

const newFields = (fact: Fact): Field[] => [
  ["text", doubleQuoted(fact.text)],
  ["id", doubleQuoted(fact.id)],
  ["type", '"session"'],
  priorityField(fact),
  ["source", '"remember()"'],
  statusField(fact),
  ...optionalFields(fact).filter(([, written]) => written !== "[]" && written !== "null"),
];

function changedFields(item: YAMLMap, old: Fact, fact: Fact): Field[] {
  const fields: Field[] = [];
  if (fact.text !== old.text) fields.push(["text", doubleQuoted(fact.text)]);
  if (item.get("id") !== fact.id) fields.push(["id", doubleQuoted(fact.id)]);
  // Other tools have more states, which a new pin or tag must not reset.
  if (fact.text !== old.text || !fact.verified !== !old.verified) fields.push(statusField(fact));
  if (fact.priority !== old.priority) fields.push(priorityField(fact));
  const before = new Map(optionalFields(old));
  return [...fields, ...optionalFields(fact).filter(([key, value]) => before.get(key) !== value)];
}

export const blockItems = (facts: readonly Fact[], column: number): string[] =>
  facts.flatMap((fact) =>
    newFields(fact).map(
      ([key, written], index) =>
        `${" ".repeat(column)}${index === 0 ? "-" : " "} ${key}: ${written}`,
    ),
  );
const flowItems = (facts: readonly Fact[]): string[] =>
  facts.map((fact) => flowMap(newFields(fact)));

/** A change to a list that has facts before it and after it. */
export function editList(source: Source, list: YAMLSeq, change: Change): Splice[] {
  if (change.kind === "append") {
    if (list.flow) return [appendToFlow(list, flowItems(change.facts))];
    const lines = blockItems(change.facts, columnOf(source.text, startOf(list)));
    return [insertLines(source, lineAfter(source.text, list), lines)];
  }
  if (change.kind === "remove") return [removeItem(source, list, change.index)];
  const item = list.items[change.index];
  if (isMap(item)) return setFields(source, item, changedFields(item, change.old, change.fact));
  return [replaceNode(source, item, flowMap(newFields(change.fact)))];
}

function removeItem({ text }: Source, list: YAMLSeq, index: number): Splice {
  const item = list.items[index];
  if (!list.flow) {
    const column = columnOf(text, startOf(list));
    const dash = new RegExp(`^ {${column}}-\\s`);
    let from = lineStart(text, startOf(item));
    while (from > 0 && !dash.test(text.slice(from, startOf(item))))
      from = lineStart(text, from - 1);
    // Comments after it stay, but no deeper than a dash: a `|` block above would swallow them.
    const end = lineAfter(text, item);
    const comments = /^(?:[ \t]*(?:#[^\n]*)?(?:\r?\n|$))*/.exec(text.slice(end))?.[0] ?? "";
    const raised = comments.replace(new RegExp(`^ {${column + 1},}`, "gm"), " ".repeat(column));
    return { from, to: end + comments.length, text: raised };
  }
  // The item goes with one comma: the one after it, or for the last item the one before it.
  const isLast = index === list.items.length - 1;
  const from = isLast && index > 0 ? endOf(list.items[index - 1]) : startOf(item);
  const trailing = /^\s*, */.exec(text.slice(endOf(item)))?.[0].length ?? 0;
  const comments = text.slice(from, Math.max(from, startOf(item))).replace(",", "");
  const kept = comments.includes("#") ? comments : "";
  return { from, to: endOf(item) + (isLast && index > 0 ? 0 : trailing), text: kept };
}

/** A change to a whole document, whose list of facts may be empty or missing. */
export function editDocument(
  source: Source,
  { contents: root }: Document.Parsed,
  change: Change,
): Splice[] {
  if (!isMap(root)) return [];
  const memory = root.get("memory", true);
  const list = isMap(memory) ? memory.get("facts", true) : undefined;
  if (isSeq(list) && list.items.length > 0) {
    const splices = editList(source, list, change);
    const emptied = change.kind === "remove" && list.items.length === 1 && !list.flow;
    const key = emptied && isMap(memory) && pairOf(memory, "facts")?.key;
    if (!key) return splices;
    const afterColon = source.text.indexOf(":", endOf(key)) + 1;
    return [{ from: afterColon, to: afterColon, text: " []" }, ...splices];
  }
  if (change.kind !== "append") return [];

  const inFlow = `[${flowItems(change.facts).join(", ")}]`;
  if (isMap(memory) && memory.flow && (root.flow || memory.items.length > 0))
    return setFields(source, memory, [["facts", inFlow]]);
  if (root.flow) return setFields(source, root, [["memory", flowMap([["facts", inFlow]])]]);

  const rootColumn = columnOf(source.text, startOf(root.items[0]));
  if (!isBlockMap(memory)) {
    const lines = [
      `${" ".repeat(rootColumn + 2)}facts:`,
      ...blockItems(change.facts, rootColumn + 4),
    ];
    return putBlock(source, root, "memory", lines);
  }
  const column = columnOf(source.text, startOf(memory.items[0]));
  return putBlock(source, memory, "facts", blockItems(change.facts, 2 * column - rootColumn));
}

/** Puts `lines` under a key of a block map that is missing or has an empty value. */
function putBlock(source: Source, map: YAMLMap, key: string, lines: string[]): Splice[] {
  const { text } = source;
  const pair = pairOf(map, key);
  if (!pair) {
    const keyLine = `${" ".repeat(columnOf(text, startOf(map.items[0])))}${key}:`;
    return [insertLines(source, lineAfter(text, map), [keyLine, ...lines])];
  }
  const added = insertLines(source, lineAfter(text, pair), lines);
  if (startOf(pair.value) === endOf(pair.value)) return [added];
  const emptied = replaceValue(source, pair, "");
  const space = /[ \t]*$/.exec(text.slice(endOf(pair.key), emptied.from))?.[0].length ?? 0;
  return [{ ...emptied, from: emptied.from - space }, added];
}
