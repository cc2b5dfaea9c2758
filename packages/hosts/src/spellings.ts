import { isObject, type JsonObject, UserError } from "@mcp-cards/core";
import type { HttpEntry, ServerEntry, StdioEntry } from "./entry.js";

/** What one host calls the parts of an entry. */
export interface Spelling {
  /** The keys that lead to the map of servers. */
  keys: readonly string[];
  command: string;
  /** Undefined where `command` is one list, with the program first. */
  args: string | undefined;
  env: string;
  /** Undefined where servers inherit the host's variables unasked. */
  forwardEnv?: string;
  /** Undefined where the file cannot hold a remote server. */
  url: string | undefined;
  headers: string;
  /** The value of `type` for each transport, where the host wants one. */
  types?: { stdio?: string; http?: string };
  /** What a new entry starts with. These are the person's to change afterwards. */
  initial?(name: string): JsonObject;
}

export const usual: Spelling = {
  keys: ["mcpServers"],
  command: "command",
  args: "args",
  env: "env",
  url: "url",
  headers: "headers",
};

/** `old` is the entry that is there already, whose forwarded variables stay. */
export function fieldsOf(spelling: Spelling, entry: ServerEntry, old: JsonObject = {}): JsonObject {
  const isHttp = "url" in entry;
  const type = spelling.types?.[isHttp ? "http" : "stdio"];
  const [mapKey, map = {}] = isHttp ? [spelling.headers, entry.headers] : [spelling.env, entry.env];
  return {
    ...(type && { type }),
    ...(isHttp ? urlField(spelling, entry) : commandFields(spelling, entry)),
    ...(Object.keys(map).length > 0 && { [mapKey]: { ...map } }),
    ...(!isHttp && forwardField(spelling, entry, old)),
  };
}

const forwarded = ({ forwardEnv: key }: Spelling, fields: JsonObject): unknown[] =>
  key && Array.isArray(fields[key]) ? fields[key] : [];

function forwardField(spelling: Spelling, entry: StdioEntry, old: JsonObject): JsonObject {
  if (!spelling.forwardEnv || !entry.forwardEnv?.length) return {};
  const names = new Set([...forwarded(spelling, old), ...entry.forwardEnv]);
  return { [spelling.forwardEnv]: [...names] };
}

function urlField(spelling: Spelling, { name, url }: HttpEntry): JsonObject {
  if (spelling.url) return { [spelling.url]: url };
  throw new UserError({
    code: "unsupported_transport",
    message: `This host's file cannot hold ${name}, which is a remote server.`,
    next: "Add it in the app, as a connector.",
  });
}

const commandFields = (spelling: Spelling, { command, args }: StdioEntry): JsonObject =>
  spelling.args
    ? { [spelling.command]: command, [spelling.args]: [...args] }
    : { [spelling.command]: [command, ...args] };

/** The fields of the transport that `entry` does not use. Some hosts refuse a mixture. */
export function foreignFields(spelling: Spelling, entry: ServerEntry, old: JsonObject): string[] {
  const isHttp = "url" in entry;
  const { command, args, env, forwardEnv, url, headers } = spelling;
  const foreign = isHttp ? [command, args, env, forwardEnv, "cwd", "envFile"] : [url, headers];
  const present = foreign.filter((key): key is string => key !== undefined && key in old);
  const hasStaleType = present.length > 0 && "type" in old && !fieldsOf(spelling, entry).type;
  return hasStaleType ? [...present, "type"] : present;
}

/** The fields that hold the variables which `entry` unsets. */
export function unsetFields({ env }: Spelling, entry: ServerEntry, old: JsonObject): string[][] {
  if ("url" in entry) return [];
  const present = Object.keys(mapOf(old[env]) ?? {});
  const unset = present.filter((name) => entry.unsetEnv?.includes(name));
  const leavesNone = unset.length === present.length && Object.keys(entry.env ?? {}).length === 0;
  return unset.length > 0 && leavesNone ? [[env]] : unset.map((name) => [env, name]);
}

export function entryOf(
  spelling: Spelling,
  name: string,
  fields: JsonObject,
): StdioEntry | HttpEntry {
  const url = fields[spelling.url ?? "url"] ?? fields.url;
  if (typeof url === "string" && !(spelling.command in fields)) {
    const headers = mapOf(fields[spelling.headers]);
    return { name, url, ...(headers && { headers }) };
  }
  const words = [fields[spelling.command] ?? "", (spelling.args && fields[spelling.args]) ?? []];
  const [command = "", ...args] = words.flat().map(textOf);
  const env = mapOf(fields[spelling.env]);
  const forwardEnv = forwarded(spelling, fields).filter((one) => typeof one === "string");
  return { name, command, args, ...(env && { env }), ...(forwardEnv.length > 0 && { forwardEnv }) };
}

const textOf = (value: unknown): string => (typeof value === "object" ? "" : String(value));

function mapOf(value: unknown): Record<string, string> | undefined {
  if (!isObject(value)) return undefined;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, textOf(inner)]));
}
