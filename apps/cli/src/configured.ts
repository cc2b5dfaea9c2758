// Finds our entries in the hosts' config files.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { toUserError, UsageError, type UserError } from "@mcp-cards/core";
import { realPathOf } from "@mcp-cards/core/files";
import {
  type ConfigFile,
  type FoundEntry,
  type Host,
  knownHosts,
  listEntries,
  type StdioEntry,
} from "@mcp-cards/hosts";
import { hostsNamed } from "./choices.js";
import { isServerName, type ServerName } from "./servers.js";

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

export interface OurEntry extends FoundEntry {
  entry: StdioEntry;
  servers: ServerName[];
  /** Undefined if a package runner such as npx finds it. */
  script: string | undefined;
}

export interface Reading extends Place {
  entries: OurEntry[];
  /** Why the file could not be read. */
  error?: UserError;
}

const RUNNER =
  /(?:^|[\\/])(?:node(?:js)?[-\d.]*|npx|pnpm|pnpx|bunx|cmd|mcp-cards)(?:\.exe|\.cmd)?$/i;
const SERVER_SCRIPT = /(?:^|\/)(?:packages|@mcp-cards)\/([\w-]+)\/dist\/bin\.js$/;
const SERVER_PACKAGE = /^@mcp-cards\/([\w-]+)(?:@[\w.^~-]+)?$/;
const LAUNCHER_WORD =
  /(?:^|\/)(?:(?:apps\/cli|mcp-cards)\/dist\/bin\.js|mcp-cards(?:\.cmd|@[\w.^~-]+)?)$/;

/** An entry is ours by what it runs, whatever its name: the compatible tools use the same names. */
export function recognise(found: FoundEntry): OurEntry | undefined {
  const { entry } = found;
  if ("url" in entry) return undefined;
  if (entry.command !== process.execPath && !RUNNER.test(entry.command)) return undefined;
  const words = [entry.command, ...entry.args];
  for (const [index, written] of words.entries()) {
    const word = written.replaceAll("\\", "/");
    const after = words.slice(index + 1);
    const launched = after[0] === "serve" ? after.slice(1) : after.slice(0, 1);
    const named = (SERVER_SCRIPT.exec(word) ?? SERVER_PACKAGE.exec(word))?.slice(1) ?? [];
    const servers = (LAUNCHER_WORD.test(word) ? launched : named).filter(isServerName);
    const script = word.endsWith(".js") ? written : undefined;
    if (servers.length === 0) continue;
    return script && isAnotherPackage(resolve(found.cwd ?? ".", script))
      ? undefined
      : { ...found, entry, servers, script };
  }
  return undefined;
}

/** Other repositories have a packages/conformance too. One that is gone may have been ours. */
function isAnotherPackage(script: string): boolean {
  try {
    const { name } = JSON.parse(readFileSync(join(script, "..", "..", "package.json"), "utf8"));
    return !/^(?:mcp-cards$|@mcp-cards\/)/.test(name);
  } catch {
    return false;
  }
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
