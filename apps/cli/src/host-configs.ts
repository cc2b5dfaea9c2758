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

export interface TargetFlags {
  host?: string[];
  scope?: Scope;
}

/** One config file of one host. */
export interface ConfigTarget extends ScopedConfig {
  host: Host;
}

export interface HostConfig extends ConfigTarget {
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

export function targetFor(host: Host, scope: Scope): ConfigTarget {
  const file = configToAdd(host, scope);
  if (file) return { host, scope, file, ...(scope !== "user" && { folder: process.cwd() }) };
  throw new UsageError({
    code: `no_${scope}_scope`,
    message: `${host.title} has no ${scope === "local" ? "local scope" : "settings for one project"}.`,
    next: "Use --scope user.",
  });
}

/** Every file that the flags cover, the user's own first, with our entries in it. */
export function readConfigs({ host: words, scope }: TargetFlags): HostConfig[] {
  const named = hostsNamed(words);
  if (scope) for (const host of named) targetFor(host, scope);
  const configs = (named.length > 0 ? named : knownHosts()).flatMap((host) =>
    host
      .configsAt(process.cwd())
      .filter((config) => !scope || config.scope === scope)
      .sort((one, other) => SCOPES.indexOf(one.scope) - SCOPES.indexOf(other.scope))
      .map((config) => readConfig({ host, ...config })),
  );
  // Two scopes may share a file, whose fault is told once.
  const faults = configs.map(({ error }) => error?.message);
  return configs.filter(({ error }, at) => !error || faults.indexOf(error.message) === at);
}

export function readConfig(target: ConfigTarget): HostConfig {
  try {
    const all = listEntries(target.file);
    const names = all.map(({ entry }) => entry.name);
    return { ...target, names, entries: all.flatMap((one) => recognise(one) ?? []) };
  } catch (error) {
    return { ...target, names: [], entries: [], error: toUserError(error) };
  }
}

export const headingOf = ({ host, scope, file }: ConfigTarget): string =>
  `${host.title}, ${scope} scope: ${file.path}`;

export const flagsOf = ({ host, scope }: ConfigTarget): string =>
  `--host ${host.id} --scope ${scope}`;

export const NONE_INSTALLED =
  "No mcp-cards server is installed there. Add one with `mcp-cards install NAME`.";
