// Homebrew and version managers delete a Node's folder when they upgrade it, so another program's
// settings must not name that folder.
import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { userDataPath } from "../files/paths.js";
import { writeFileAtomic } from "../files/write.js";
import { shellQuoted } from "../text/quoting.js";

/** Splits a path around the folder that is named for a version, or for a snap's revision. */
const VERSION_FOLDER = /^(.*[\\/])(?:[^\\/]*\d\.\d+\.\d[^\\/]*|(?<=\/snap\/node\/)\d+)([\\/].*)$/s;
const ONE_SHELL_ONLY = /fnm_multishells|node_modules/;
const IS_RECENT =
  'const [a, b] = process.versions.node.split("."); process.exit(a * 100 + +b < 2019 ? 1 : 0)';

/** The shell script that finds Node again after an upgrade. */
export const nodeFinderPath = (): string => userDataPath("runtime", "node");

export const isInVersionFolder = (path: string): boolean => VERSION_FOLDER.test(path);

/** A path that starts this Node now, and its successor after an upgrade. */
export function lastingNode(): string {
  const { execPath } = process;
  if (!isInVersionFolder(execPath)) return execPath;
  const link = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, basename(execPath)))
    .filter((path) => isAbsolute(path) && !isInVersionFolder(path) && !ONE_SHELL_ONLY.test(path))
    .find((path) => existsSync(path) && realpathSync(path) === execPath);
  return link ?? (process.platform === "win32" ? execPath : nodeFinderPath());
}

/** `lastingNode()`, once whatever it names exists. */
export async function ensureLastingNode(): Promise<string> {
  const path = lastingNode();
  if (path !== nodeFinderPath()) return path;
  const [, before = "", after = ""] = VERSION_FOLDER.exec(process.execPath) ?? [];
  const node = shellQuoted(process.execPath);
  const script = `#!/bin/sh
# Written by mcp-cards. Starts the Node that it was installed with or, once that is gone, another.
[ -x ${node} ] && exec ${node} "$@"
for node in ${shellQuoted(before)}*${shellQuoted(after)} "$(command -v node)"; do
  "$node" -e '${IS_RECENT}' </dev/null >/dev/null 2>&1 && exec "$node" "$@"
done
echo "mcp-cards found no Node 20.19 or later. Install one, and run mcp-cards install again." >&2
exit 127
`;
  mkdirSync(dirname(path), { recursive: true });
  await writeFileAtomic(path, script, { mode: 0o755 });
  return path;
}
