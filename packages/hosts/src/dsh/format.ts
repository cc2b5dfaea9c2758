import { isDeepStrictEqual } from "node:util";
import { UserError } from "@mcp-cards/core";
import type { YAMLMap, YAMLSeq } from "yaml";
import type { ConfigFormat, FoundEntry, ServerEntry } from "../entry.js";
import { type Span, splice } from "../syntax/splices.js";
import { type ConfigText, invalidConfig } from "../syntax/syntax.js";
import { columnOf, endOf, startOf } from "../syntax/yaml.js";
import { blockLines, findBlock, idOf } from "./block.js";
import { entryOf, otherSettings, parseList, rowsOf, scalarsOf, serverNames } from "./patch-list.js";

/** Each server has one block between two marker lines, and nothing outside it is rewritten. */
export const dshFormat: ConfigFormat = {
  print: (entry) => `${blockLines(entry).join("\n")}\n`,
  list,
  add,
  remove,
};

const isWithin = (block: Span | undefined, row: YAMLMap): boolean =>
  block !== undefined && startOf(row) > block.start && startOf(row) < block.end;

function list(config: ConfigText): FoundEntry[] {
  const items = parseList(config);
  return serverNames(items).flatMap((name) => find(config, name, items) ?? []);
}

function find(config: ConfigText, name: string, items = parseList(config)): FoundEntry | undefined {
  const block = findBlock(config, name);
  const [row, second] = rowsOf(items, name);
  if (second) throw idConflict(config, name, "twice");
  if (!row) return undefined;
  const cwd = row.getIn(["config", "cwd"]);
  return {
    entry: entryOf(row, name),
    managed: isWithin(block, row),
    ...(typeof cwd === "string" && { cwd }),
  };
}

function add(config: ConfigText, entry: ServerEntry): string {
  const { text } = config;
  const found = find(config, entry.name);
  if (found && !found.managed) {
    if (targetOf(found.entry) === targetOf(entry)) return text;
    throw idConflict(
      config,
      entry.name,
      "in an entry that was written by hand and differs from ours",
    );
  }
  const list = parseList(config);
  if (list?.flow && list.items.length > 0) {
    throw invalidConfig(
      config,
      startOf(list),
      "a list in [brackets] cannot take a marked block",
      'Write it as "- " items, and try again.',
    );
  }
  const [row] = rowsOf(list, entry.name);
  const kept = row ? otherSettings(text, row, entry) : [];
  const indent = list && !list.flow ? " ".repeat(columnOf(text, startOf(list))) : "";
  const lineEnd = text.includes("\r\n") && !/(?<!\r)\n/.test(text) ? "\r\n" : "\n";
  const block = blockLines(entry, kept, indent).join(lineEnd);

  const old = findBlock(config, entry.name);
  const after = old ? splice(text, old, block) : insertBlock(text, list, block, lineEnd);
  // DSH reloads the file at once, so it must never see one that it cannot read.
  const [written] = rowsOf(parseList({ ...config, text: after }), entry.name);
  // A block that a formatter has only indented or quoted differently is up to date.
  return row && written && isDeepStrictEqual(scalarsOf(row), scalarsOf(written)) ? text : after;
}

/** Puts a new block where `remove` can take it out again and leave the same bytes. */
function insertBlock(
  text: string,
  list: YAMLSeq | undefined,
  block: string,
  lineEnd: string,
): string {
  if (!list?.flow) {
    return text === "" || text.endsWith("\n") ? text + block + lineEnd : text + lineEnd + block;
  }
  // An empty list cannot stand beside items, so the block takes its place.
  const span = { start: startOf(list), end: endOf(list) };
  const before = columnOf(text, span.start) > 0 ? lineEnd : "";
  const after = /^[^\r\n]/.test(text.slice(span.end)) ? lineEnd : "";
  return splice(text, span, before + block + after);
}

function remove(config: ConfigText, name: string): string {
  const { text } = config;
  const block = findBlock(config, name);
  parseList(config);
  if (!block) return text;
  const [head, tail] = [text.slice(0, block.start), text.slice(block.end)];
  const rest = tail === "" ? head.replace(/\r?\n$/, "") : head + tail.replace(/^\r?\n/, "");
  // DSH rejects a file with no list in it.
  return parseList({ ...config, text: rest }) ? rest : splice(text, block, "[]");
}

// A person may well launch the same script with another Node.
const targetOf = (entry: ServerEntry): string =>
  "url" in entry ? entry.url : JSON.stringify(entry.args.length > 0 ? entry.args : entry.command);

function idConflict({ path }: ConfigText, name: string, how: string): UserError {
  return new UserError({
    code: "entry_conflict",
    message: `${path} has the id ${idOf(name)} ${how}.`,
    next: "DSH does not start with a repeated id. Delete or correct that entry, and try again.",
  });
}
