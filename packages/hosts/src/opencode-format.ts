// OpenCode 1 keeps servers under `mcp`, and OpenCode 2 under `mcp.servers`. Each reads both.

import { isObject } from "@mcp-cards/core";
import type { ConfigFormat, FoundEntry } from "./entry.js";
import { DEFAULT_LAYOUT, type EntryLayout } from "./entry-layout.js";
import { serverMap } from "./server-map.js";
import { json } from "./syntax/json.js";
import type { ConfigText } from "./syntax/syntax.js";
import { valueAt } from "./values.js";

const layout: EntryLayout = {
  ...DEFAULT_LAYOUT,
  args: undefined,
  env: "environment",
  types: { stdio: "local", http: "remote" },
};
const flat = serverMap(json, { ...layout, keys: ["mcp"], initial: () => ({ enabled: true }) });
const nested = serverMap(json, { ...layout, keys: ["mcp", "servers"] });

/** False too where `servers` is itself a server, in the flat form. */
function isNested(config: ConfigText): boolean {
  const servers = valueAt(json.read(config), "mcp", "servers");
  return isObject(servers) && typeof servers.type !== "string";
}

const holds = (format: ConfigFormat, config: ConfigText, name: string): boolean =>
  format.list(config).some(({ entry }) => entry.name === name);

/** Beside the servers, `mcp` holds settings such as `timeout`. */
const isServer = ({ entry }: FoundEntry): boolean => "url" in entry || entry.command !== "";

export const openCodeFormat: ConfigFormat = {
  ...nested,
  print: flat.print,
  list(config) {
    const all = flat.list(config);
    return isNested(config) ? [...nested.list(config), ...all.filter(isServer)] : all;
  },
  add(config, entry) {
    const isFlat = holds(flat, config, entry.name);
    const staysFlat = !isNested(config) || (isFlat && !holds(nested, config, entry.name));
    if (staysFlat) return flat.add(config, entry);
    return nested.add({ ...config, text: flat.remove(config, entry.name) }, entry);
  },
  remove(config, name) {
    const rest = { ...config, text: flat.remove(config, name) };
    return isNested(rest) ? nested.remove(rest, name) : rest.text;
  },
};
