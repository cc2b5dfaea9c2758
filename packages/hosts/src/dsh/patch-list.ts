// Reads the patch file as syntax nodes only, so `!!js` tags and aliases are never evaluated.
import { isMap, isScalar, isSeq, visit, type YAMLMap, type YAMLSeq } from "yaml";
import type { ServerEntry } from "../entry.js";
import { type ConfigText, invalidConfig } from "../syntax/syntax.js";
import { columnOf, endOf, parseYaml, startOf } from "../syntax/yaml.js";
import { idOf } from "./block.js";

const ADVICE = 'Make the file one YAML list of "- " items, and try again.';

/** The file's top-level list, or undefined when it holds only comments. */
export function parseList(config: ConfigText): YAMLSeq | undefined {
  const { contents } = parseYaml(config, ADVICE);
  if (isSeq(contents)) return contents;
  if (startOf(contents) === endOf(contents)) return undefined;
  throw invalidConfig(config, startOf(contents), "this is not a list", ADVICE);
}

/** The rows that the list inserts under a server's id. */
export function rowsOf(list: YAMLSeq | undefined, name: string): YAMLMap[] {
  return insertedRows(list).filter((row) => row.get("id") === idOf(name));
}

export function serverNames(list: YAMLSeq | undefined): string[] {
  const ids = insertedRows(list).map((row) => String(row.get("id")));
  const prefix = idOf("");
  return [...new Set(ids)]
    .filter((id) => id.startsWith(prefix))
    .map((id) => id.slice(prefix.length));
}

const insertedRows = (list: YAMLSeq | undefined): YAMLMap[] =>
  itemsOf(list)
    .flatMap((item) => (isMap(item) ? itemsOf(item.get("insert")) : []))
    .filter((row) => isMap(row));

/** Every key and value in the row, in order, each after its depth. */
export function scalarsOf(row: YAMLMap): unknown[] {
  const scalars: unknown[] = [];
  visit(row, { Scalar: (_, { tag, value }, above) => void scalars.push(above.length, tag, value) });
  return scalars;
}

export function entryOf(row: YAMLMap, name: string): ServerEntry {
  const setting = (key: string): unknown => row.getIn(["config", key], true);
  if (setting("url")) {
    const headers = mapOf(setting("headers"));
    return { name, url: textOf(setting("url")), ...(headers && { headers }) };
  }
  const env = mapOf(setting("env"));
  const args = itemsOf(setting("args")).map(textOf);
  return { name, command: textOf(setting("command")), args, ...(env && { env }) };
}

/** The lines of the row's `config` that `entry` does not decide, as the person wrote them. */
export function otherSettings(text: string, row: YAMLMap, entry: ServerEntry): string[] {
  const [mapKey, map, foreign] =
    "url" in entry ? ["headers", entry.headers, ["env", "cwd"]] : ["env", entry.env, ["headers"]];
  const decided = ["serverName", "transport", "command", "args", "url", ...foreign];
  const names = Object.keys(map ?? {});
  if (names.length === 0) return pairLines(text, row.get("config"), decided);
  return [
    ...pairLines(text, row.getIn(["config", mapKey]), names).map((line) => `  ${line}`),
    ...pairLines(text, row.get("config"), [...decided, mapKey]),
  ];
}

function pairLines(text: string, map: unknown, leftOut: string[]): string[] {
  return (isMap(map) ? map.items : [])
    .filter(({ key }) => !leftOut.includes(textOf(key)))
    .flatMap(({ key, value }) => {
      const indent = new RegExp(`^ {0,${columnOf(text, startOf(key))}}`);
      const written = text.slice(startOf(key), endOf(value ?? key)).trimEnd();
      return written.split(/\r?\n/).map((line) => line.replace(indent, ""));
    });
}

const itemsOf = (node: unknown): unknown[] => (isSeq(node) ? node.items : []);
const textOf = (node: unknown): string => (isScalar(node) ? String(node.value) : "");

function mapOf(node: unknown): Record<string, string> | undefined {
  if (!isMap(node)) return undefined;
  return Object.fromEntries(node.items.map(({ key, value }) => [textOf(key), textOf(value)]));
}
