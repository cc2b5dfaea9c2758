// The servers in a host's settings, and how the host would reach each.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { parseEnv } from "node:util";
import { UsageError } from "@mcp-cards/core";
import { readText } from "@mcp-cards/core/files";
import {
  type FoundEntry,
  type Host,
  knownHosts,
  listEntries,
  type ScopedConfig,
  type StdioEntry,
} from "@mcp-cards/hosts";
import type { Command } from "../evidence/stdio-channel.js";

export interface Configured extends FoundEntry {
  config: ScopedConfig;
  /** Why the host does not load it. */
  unloaded?: string;
}

export type Target = Command | { url: string; headers: Record<string, string> };

const MAX_ENV_FILE_BYTES = 2 ** 20;
/** A reference that only the host can fill in, or whose variable is not set here. */
const UNFILLED = /\$?\{(?:input|env|file|command|config):[^}]*\}/;
const UNFILLED_WHOLE = /^(?:Bearer )?\$\{\w+\}$/;

export function hostNamed(id: string): Host {
  const hosts = knownHosts();
  const host = hosts.find((one) => one.id === id);
  if (host) return host;
  throw new UsageError({
    code: "unknown_host",
    message: `No host is named ${JSON.stringify(id)}.`,
    next: `Choose from ${hosts.map((one) => one.id).join(", ")}.`,
  });
}

/** Every entry that the host sees when it starts in `folder`, nearest first. */
export function entriesAt(host: Host, folder: string): Configured[] {
  const loadedFrom = new Map<string, string>();
  return host.configsAt(folder).flatMap((config) =>
    listEntries(config.file).map((found): Configured => {
      const { name } = found.entry;
      const obstacle = host.obstacle(folder, config, name);
      const nearer = host.overrides ? loadedFrom.get(name) : undefined;
      const barred = obstacle && obstacle.kind !== "asks" ? obstacle.message : undefined;
      if (!barred && !nearer) loadedFrom.set(name, config.file.path);
      const off = found.disabled ? "It is switched off." : barred;
      return { ...found, config, unloaded: nearer ? `The entry in ${nearer} replaces it.` : off };
    }),
  );
}

const unusable = (message: string): UsageError =>
  new UsageError({ code: "unusable_entry", message, next: "Correct the entry, or set that here." });

function inherited(host: Host, { forwardEnv = [] }: StdioEntry): Command["env"] {
  const withheld = Object.entries(process.env).filter(
    ([name, value = ""]) => !host.passesOn(name, value) && !forwardEnv.includes(name),
  );
  return Object.fromEntries(withheld.map(([name]) => [name, undefined]));
}

function variablesIn(path: string): object {
  const file = readText(path, { maxBytes: MAX_ENV_FILE_BYTES });
  if (!file) throw unusable(`Its envFile, ${path}, does not exist.`);
  return parseEnv(file.text);
}

/** Throws a `UsageError` for an entry that cannot be started from here. */
export function targetOf(host: Host, start: string, found: Configured): Target {
  const { entry, config, cwd, envFile } = found;
  const project = config.folder ?? start;
  const fill = (text: string): string => {
    const filled = host.expand(text, project);
    const [reference] = UNFILLED.exec(filled) ?? UNFILLED_WHOLE.exec(filled) ?? [];
    if (reference) throw unusable(`It refers to ${reference}, which has no value here.`);
    return filled;
  };
  const fillAll = (map: Readonly<Record<string, string>> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(map).map(([name, value]) => [name, fill(value)]));
  if ("url" in entry) return { url: fill(entry.url), headers: fillAll(entry.headers) };
  if (!entry.command) throw unusable("It names no command.");

  const opened = host.desktop ? project : start;
  const folder = cwd && host.readsCwd ? resolve(opened, fill(cwd)) : opened;
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw unusable(`Its cwd, ${folder}, is not a folder.`);
  const env = {
    ...inherited(host, entry),
    ...(envFile && host.readsEnvFile && variablesIn(resolve(opened, fill(envFile)))),
    ...fillAll(entry.env),
  };
  return { command: fill(entry.command), args: entry.args.map(fill), cwd: folder, env };
}
