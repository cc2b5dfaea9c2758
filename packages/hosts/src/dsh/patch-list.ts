// Reads the patch file as syntax nodes only, so `!!js` tags and aliases are never evaluated.
import { UserError } from "@mcp-cards/core";
import { isMap, isNode, isScalar, isSeq, parseDocument, type YAMLMap, type YAMLSeq } from "yaml";
import type { ConfigText, ServerEntry } from "../entry.js";
import { idOf } from "./block.js";

export const startOf = (node: unknown): number => (isNode(node) && node.range?.[0]) || 0;
export const endOf = (node: unknown): number => (isNode(node) && node.range?.[1]) || 0;
export const columnOf = (text: string, offset: number): number =>
  offset - (text.slice(0, offset).lastIndexOf("\n") + 1);

export function invalidConfig(config: ConfigText, offset: number, cause: string): UserError {
  const line = config.text.slice(0, offset).split("\n").length;
  return new UserError({
    code: "invalid_config",
    message: `${config.path}, line ${line}: ${cause}.`,
    next: 'Nothing was changed. Make the file one YAML list of "- " items, and try again.',
  });
}

/** The file's top-level list, or undefined when it holds only comments. */
export function parseList(config: ConfigText): YAMLSeq | undefined {
  // The parser would take such a file for one line, and often for one comment.
  const loneReturn = config.text.search(/\r(?!\n)/);
  if (loneReturn >= 0) throw invalidConfig(config, loneReturn, "a line ends in CR, not LF or CRLF");
  const { contents, errors } = parseDocument(config.text, { prettyErrors: false });
  const [error] = errors;
  if (error) {
    // The parser's own message may quote the file, which may hold a secret.
    const kind = error.code.toLowerCase().replaceAll("_", " ");
    throw invalidConfig(config, error.pos[0], `this is not valid YAML (${kind})`);
  }
  if (isSeq(contents)) return contents;
  if (startOf(contents) === endOf(contents)) return undefined;
  throw invalidConfig(config, startOf(contents), "this is not a list");
}

/** The rows that the list inserts under a server's id. */
export function rowsOf(list: YAMLSeq | undefined, name: string): YAMLMap[] {
  return itemsOf(list)
    .flatMap((item) => (isMap(item) ? itemsOf(item.get("insert")) : []))
    .filter((row): row is YAMLMap => isMap(row) && row.get("id") === idOf(name));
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
