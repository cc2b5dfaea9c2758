// Finds our entries in the hosts' config files.
import { toUserError, UsageError, type UserError } from "@mcp-cards/core";
import { realPathOf } from "@mcp-cards/core/files";
import { type ConfigFile, type Host, knownHosts, listEntries } from "@mcp-cards/hosts";
import { hostsNamed } from "./choices.js";
import { type OurEntry, recognise } from "./recognise.js";

export const SCOPES = ["user", "project"] as const;
export type Scope = (typeof SCOPES)[number];

export interface PlaceFlags {
  host?: string[];
  scope?: Scope;
}

/** One config file of one host. */
export interface Place {
  host: Host;
  scope: Scope;
  file: ConfigFile;
}

export interface Reading extends Place {
  entries: OurEntry[];
  /** Why the file could not be read. */
  error?: UserError;
}

export function projectFile(host: Host): ConfigFile {
  const file = host.projectConfig(process.cwd());
  if (file) return file;
  throw new UsageError({
    code: "no_project_scope",
    message: `${host.title} has no settings for one project.`,
    next: "Use --scope user.",
  });
}

function placesOf(host: Host, scope: Scope | undefined): Place[] {
  const own = scope === "project" ? [] : host.userConfigs();
  const project = scope === "user" ? undefined : host.projectConfig(process.cwd());
  const places = own.map((file): Place => ({ host, scope: "user", file }));
  // In the home folder, a project's file is the user's.
  const isNew = project && !own.some(({ path }) => realPathOf(path) === realPathOf(project.path));
  return isNew ? [...places, { host, scope: "project", file: project }] : places;
}

/** Every file that the flags cover, with our entries in it. */
export function readConfigs(flags: PlaceFlags): Reading[] {
  const named = hostsNamed(flags.host);
  if (flags.scope === "project") named.forEach(projectFile);
  return (named.length > 0 ? named : knownHosts())
    .flatMap((host) => placesOf(host, flags.scope))
    .map((place) => {
      try {
        return {
          ...place,
          entries: listEntries(place.file).flatMap((one) => recognise(one) ?? []),
        };
      } catch (error) {
        return { ...place, entries: [], error: toUserError(error) };
      }
    });
}

export const headingOf = ({ host, scope, file }: Place): string =>
  `${host.title}, ${scope} scope: ${file.path}`;

export const flagsOf = ({ host, scope }: Place): string => `--host ${host.id} --scope ${scope}`;

export const NONE_INSTALLED =
  "No mcp-cards server is installed there. Add one with `mcp-cards install NAME`.";
