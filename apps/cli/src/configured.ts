// Finds our entries in the hosts' config files.
import { UsageError, type UserError } from "@mcp-cards/core";
import { toUserError } from "@mcp-cards/core/internal";
import {
  type ConfigFile,
  type Host,
  knownHosts,
  listEntries,
  type Scope,
  type ScopedConfig,
} from "@mcp-cards/hosts";
import { hostsNamed } from "./choices.js";
import { type OurEntry, recognise } from "./recognise.js";

export const SCOPES: Scope[] = ["user", "project", "local"];

export interface PlaceFlags {
  host?: string[];
  scope?: Scope;
}

/** One config file of one host. */
export interface Place extends ScopedConfig {
  host: Host;
}

export interface Reading extends Place {
  entries: OurEntry[];
  /** Those of all its entries, ours or not. */
  names: string[];
  /** Why the file could not be read. */
  error?: UserError;
}

export function configToAdd(host: Host, scope: Scope): ConfigFile | undefined {
  if (scope === "user") return host.userConfig();
  return scope === "project" ? host.projectConfig(process.cwd()) : host.localConfig(process.cwd());
}

export function placeToAdd(host: Host, scope: Scope): Place {
  const file = configToAdd(host, scope);
  if (file) return { host, scope, file, ...(scope !== "user" && { folder: process.cwd() }) };
  throw new UsageError({
    code: `no_${scope}_scope`,
    message: `${host.title} has no ${scope === "local" ? "local scope" : "settings for one project"}.`,
    next: "Use --scope user.",
  });
}

/** Every file that the flags cover, the user's own first, with our entries in it. */
export function readConfigs({ host: words, scope }: PlaceFlags): Reading[] {
  const named = hostsNamed(words);
  if (scope) for (const host of named) placeToAdd(host, scope);
  const readings = (named.length > 0 ? named : knownHosts()).flatMap((host) =>
    SCOPES.filter((one) => !scope || one === scope).flatMap((one) =>
      host
        .configsAt(process.cwd())
        .filter((config) => config.scope === one)
        .map((config) => readPlace({ host, ...config })),
    ),
  );
  // Two scopes may share a file, whose fault is told once.
  const faults = readings.map(({ error }) => error?.message);
  return readings.filter(({ error }, at) => !error || faults.indexOf(error.message) === at);
}

export function readPlace(place: Place): Reading {
  try {
    const all = listEntries(place.file);
    const names = all.map(({ entry }) => entry.name);
    return { ...place, names, entries: all.flatMap((one) => recognise(one) ?? []) };
  } catch (error) {
    return { ...place, names: [], entries: [], error: toUserError(error) };
  }
}

export const headingOf = ({ host, scope, file }: Place): string =>
  `${host.title}, ${scope} scope: ${file.path}`;

export const flagsOf = ({ host, scope }: Place): string => `--host ${host.id} --scope ${scope}`;

export const NONE_INSTALLED =
  "No mcp-cards server is installed there. Add one with `mcp-cards install NAME`.";
