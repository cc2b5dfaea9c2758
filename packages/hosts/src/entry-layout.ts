import { isObject, type JsonObject, UserError } from "@mcp-cards/core";
import type { HttpEntry, ServerEntry, StdioEntry } from "./entry.js";

/** One host's field names for an entry. */
export interface EntryLayout {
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

export const DEFAULT_LAYOUT: EntryLayout = {
  keys: ["mcpServers"],
  command: "command",
  args: "args",
  env: "env",
  url: "url",
  headers: "headers",
};

/** `old` is the entry that is there already, whose forwarded variables stay. */
export function fieldsOf(
  layout: EntryLayout,
  entry: ServerEntry,
  old: JsonObject = {},
): JsonObject {
  const isHttp = "url" in entry;
  const type = layout.types?.[isHttp ? "http" : "stdio"];
  const [mapKey, map = {}] = isHttp ? [layout.headers, entry.headers] : [layout.env, entry.env];
  return {
    ...(type && { type }),
    ...(isHttp ? urlField(layout, entry) : commandFields(layout, entry)),
    ...(Object.keys(map).length > 0 && { [mapKey]: { ...map } }),
    ...(!isHttp && forwardField(layout, entry, old)),
  };
}

const forwarded = ({ forwardEnv: key }: EntryLayout, fields: JsonObject): unknown[] =>
  key && Array.isArray(fields[key]) ? fields[key] : [];

function forwardField(layout: EntryLayout, entry: StdioEntry, old: JsonObject): JsonObject {
  if (!layout.forwardEnv || !entry.forwardEnv?.length) return {};
  const names = new Set([...forwarded(layout, old), ...entry.forwardEnv]);
  return { [layout.forwardEnv]: [...names] };
}

function urlField(layout: EntryLayout, { name, url }: HttpEntry): JsonObject {
  if (layout.url) return { [layout.url]: url };
  throw new UserError({
    code: "unsupported_transport",
    message: `This host's file cannot hold ${name}, which is a remote server.`,
    next: "Add it in the app, as a connector.",
  });
}

const commandFields = (layout: EntryLayout, { command, args }: StdioEntry): JsonObject =>
  layout.args
    ? { [layout.command]: command, [layout.args]: [...args] }
    : { [layout.command]: [command, ...args] };

/** The fields of the transport that `entry` does not use. Some hosts refuse a mixture. */
export function otherTransportFields(
  layout: EntryLayout,
  entry: ServerEntry,
  old: JsonObject,
): string[] {
  const isHttp = "url" in entry;
  const { command, args, env, forwardEnv, url, headers } = layout;
  const foreign = isHttp ? [command, args, env, forwardEnv, "cwd", "envFile"] : [url, headers];
  const present = foreign.filter((key): key is string => key !== undefined && key in old);
  const hasStaleType = present.length > 0 && "type" in old && !fieldsOf(layout, entry).type;
  return hasStaleType ? [...present, "type"] : present;
}

/** The fields that hold the variables which `entry` unsets. */
export function unsetFields({ env }: EntryLayout, entry: ServerEntry, old: JsonObject): string[][] {
  if ("url" in entry) return [];
  const present = Object.keys(mapOf(old[env]) ?? {});
  const unset = present.filter((name) => entry.unsetEnv?.includes(name));
  const leavesNone = unset.length === present.length && Object.keys(entry.env ?? {}).length === 0;
  return unset.length > 0 && leavesNone ? [[env]] : unset.map((name) => [env, name]);
}

export function entryOf(
  layout: EntryLayout,
  name: string,
  fields: JsonObject,
): StdioEntry | HttpEntry {
  const url = fields[layout.url ?? "url"] ?? fields.url;
  if (typeof url === "string" && !(layout.command in fields)) {
    const headers = mapOf(fields[layout.headers]);
    return { name, url, ...(headers && { headers }) };
  }
  const words = [fields[layout.command] ?? "", (layout.args && fields[layout.args]) ?? []];
  const [command = "", ...args] = words.flat().map(textOf);
  const env = mapOf(fields[layout.env]);
  const forwardEnv = forwarded(layout, fields).filter((one) => typeof one === "string");
  return { name, command, args, ...(env && { env }), ...(forwardEnv.length > 0 && { forwardEnv }) };
}

const textOf = (value: unknown): string => (typeof value === "object" ? "" : String(value));

function mapOf(value: unknown): Record<string, string> | undefined {
  if (!isObject(value)) return undefined;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, textOf(inner)]));
}
