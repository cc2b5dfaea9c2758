import { isDeepStrictEqual } from "node:util";
import { isObject, type JsonObject, UserError } from "@mcp-cards/core";
import type { ConfigFormat, ServerEntry } from "./entry.js";
import {
  type EntryLayout,
  entryOf,
  fieldsOf,
  otherTransportFields,
  unsetFields,
} from "./entry-layout.js";
import { type ConfigText, invalidConfig, type Path, type Syntax } from "./syntax/syntax.js";

/** A value to put at a path below the map of servers. Undefined removes what is there. */
type Change = [path: Path, value: unknown];

/** The format of a host that keeps its servers in one map, by name. */
export function serverMap(syntax: Syntax, layout: EntryLayout): ConfigFormat {
  const { keys } = layout;
  const key = keys.at(-1) ?? "";

  /** The whole file, with an empty map of servers in it if it has none. */
  function read(config: ConfigText): { settings: JsonObject; servers: JsonObject } {
    const parsed = catchDeepNesting(config, () => syntax.read(config));
    if (!isObject(parsed)) throw invalidConfig(config, 0, "this is not a map of settings");
    let servers = parsed;
    for (const step of keys) {
      servers[step] ??= {};
      const inner = servers[step];
      if (!isObject(inner)) {
        throw invalidConfig(config, config.text.indexOf(step), `"${step}" is not a map of servers`);
      }
      servers = inner;
    }
    return { settings: parsed, servers };
  }

  function fieldsIn(config: ConfigText, name: string): JsonObject | undefined {
    const { servers } = read(config);
    if (!Object.hasOwn(servers, name)) return undefined;
    return isObject(servers[name]) ? servers[name] : {};
  }

  /** Makes the changes, then reads the result back to prove that nothing else changed. */
  function apply(config: ConfigText, changes: Change[]): string {
    if (changes.length === 0) return config.text;
    // Copied through JSON, so that the two ends of a YAML alias come apart.
    const snapshot = (text: string): JsonObject =>
      JSON.parse(JSON.stringify(read({ ...config, text }).settings));
    const expected = catchDeepNesting(config, () => snapshot(config.text));
    let { text } = config;
    for (const [path, value] of changes) {
      const at = [...keys, ...path];
      assign(expected, at, value);
      const now = { ...config, text };
      text = value === undefined ? syntax.remove(now, at) : syntax.set(now, at, value);
    }
    try {
      if (isDeepStrictEqual(snapshot(text), expected)) return text;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
    const cause = `"${key}" is laid out in a way that cannot be edited safely`;
    throw invalidConfig(config, undefined, cause, "Edit the entry by hand.");
  }

  function add(config: ConfigText, entry: ServerEntry): string {
    const { name } = entry;
    if (!/^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$/.test(name)) {
      throw new UserError({
        code: "invalid_server_name",
        message: `Hosts do not accept the server name ${JSON.stringify(name)}.`,
        next: "Use up to 64 ASCII letters, digits, hyphens and underscores.",
      });
    }
    const old = fieldsIn(config, name);
    const wanted = fieldsOf(layout, entry, old);
    if (!old) return apply(config, [[[name], { ...layout.initial?.(name), ...wanted }]]);
    const stale = [
      ...otherTransportFields(layout, entry, old).map((field) => [field]),
      ...unsetFields(layout, entry, old),
    ].map((field): Change => [[name, ...field], undefined]);
    return apply(config, [...differences([name], old, wanted), ...stale]);
  }

  return {
    maxBytes: syntax.maxBytes,
    containers: { syntax, paths: keys.map((_, index) => keys.slice(0, index + 1)) },
    print: (entry) => add({ path: "", text: "" }, entry),
    list: (config) =>
      Object.entries(read(config).servers).map(([name, value]) => {
        const fields = isObject(value) ? value : {};
        const disabled = fields.enabled === false || fields.disabled === true;
        const { cwd, envFile } = fields;
        return {
          entry: entryOf(layout, name, fields),
          managed: true,
          ...(disabled && { disabled }),
          ...(typeof cwd === "string" && { cwd }),
          ...(typeof envFile === "string" && { envFile }),
        };
      }),
    add,
    remove: (config, name) => apply(config, fieldsIn(config, name) ? [[[name], undefined]] : []),
  };
}

/** Field by field, so that a person's own settings and comments in the entry stay. */
function differences(path: Path, old: unknown, wanted: unknown): Change[] {
  if (!isObject(old) || !isObject(wanted)) {
    return isDeepStrictEqual(old, wanted) ? [] : [[path, wanted]];
  }
  return Object.entries(wanted).flatMap(([key, value]) =>
    differences([...path, key], old[key], value),
  );
}

function assign(fields: JsonObject, [key = "", ...below]: Path, value: unknown): void {
  if (below.length > 0) {
    if (!Object.hasOwn(fields, key) || !isObject(fields[key])) fields[key] = {};
    assign(fields[key] as JsonObject, below, value);
  } else if (value === undefined) delete fields[key];
  else fields[key] = value;
}

function catchDeepNesting<T>(config: ConfigText, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw invalidConfig(config, undefined, "its values are nested too deeply, or hold themselves");
  }
}
