import { lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import envPaths from "env-paths";
import { UsageError, UserError } from "../errors.js";
import { isMissing } from "./read.js";

const userFolders = (): ReturnType<typeof envPaths> => envPaths("mcp-cards", { suffix: "" });

/** A path under the platform's per-user data folder, such as `$XDG_DATA_HOME/mcp-cards`. */
export const userDataPath = (...parts: string[]): string => join(userFolders().data, ...parts);

/** A path under the platform's per-user settings folder, such as `$XDG_CONFIG_HOME/mcp-cards`. */
export const userConfigPath = (...parts: string[]): string => join(userFolders().config, ...parts);

/** A path that a person put in the setting `name`, made absolute. Hosts expand nothing for us. */
export function resolvePathSetting(name: string, value: string): string {
  const unexpanded = /\$\{[^}]*\}|^\$[A-Za-z_]\w*|%[A-Za-z_]\w{2,}%/.exec(value)?.[0];
  if (unexpanded) {
    throw new UsageError({
      code: "unexpanded_variable",
      message: `${name} holds ${unexpanded}, which the host did not expand.`,
      next: "Write the full path instead.",
    });
  }
  return resolve(/^~($|[\\/])/.test(value) ? join(homedir(), value.slice(1)) : value);
}

/** Where `path` really leads once every link is followed, even if nothing is there yet. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (!isMissing(error) || dirname(path) === path) throw error;
  }
  const place = join(realPathOf(dirname(path)), basename(path));
  return entryAt(place)?.isSymbolicLink()
    ? realPathOf(resolve(dirname(place), readlinkSync(place)))
    : place;
}

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/**
 * The entry of `folder` named `name` in any letter case, as a path. The exact spelling wins, so a
 * project reads the same on every file system.
 */
export function findEntry(folder: string, name: string): string | undefined {
  if (entryAt(join(folder, name))) return join(folder, name);
  let names: string[];
  try {
    names = readdirSync(folder).filter((entry) => entry.toLowerCase() === name.toLowerCase());
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
  if (names.length > 1) {
    throw new UserError({
      code: "ambiguous_file",
      message: `Both ${names.join(" and ")} could be ${name}.`,
      next: `Rename the right one to ${name}.`,
    });
  }
  return names[0] && join(folder, names[0]);
}

function entryAt(path: string): ReturnType<typeof lstatSync> {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}
