// An entry that a team commits holds no path. It starts the launcher that each person has linked.
// Every launch loads this file, so it imports nothing of core.
import { resolve } from "node:path";

/** In the home folder itself, since a host may withhold the variables that move other folders. */
export const LINK_FILE = ".mcp-cards/launch.cjs";
export const FROM_PROJECT = "--from-project";

/** Node's arguments, before the launcher's own. No host expands anything in them. */
export const PROJECT_ARGS = [
  "-e",
  `const f=os.homedir()+'/${LINK_FILE}';if(!fs.existsSync(f))throw 'Install mcp-cards, then run: mcp-cards link';require(f)`,
];

/** The same for a hook, which keeps quiet for a teammate who has not linked. */
export const PROJECT_HOOK_ARGS = [
  "-e",
  `const f=os.homedir()+'/${LINK_FILE}';if(fs.existsSync(f))require(f)`,
];

export const isProjectEntry = (args: readonly string[]): boolean =>
  PROJECT_ARGS.every((word, at) => args[at] === word);

/** False for `~` and for a reference to a variable, which others fill in. */
export const isPlainPath = (value: string): boolean => /^[^~${%]/.test(value);

/** A committed folder starts at the repository's root, wherever in it the host was started. */
export async function resolveProjectFolders(variables: readonly string[]): Promise<void> {
  for (const name of variables) {
    const value = process.env[name] ?? "";
    if (!isPlainPath(value)) continue;
    const { repositoryRoot } = await import("./repository-root.js");
    process.env[name] = resolve(repositoryRoot(process.cwd()) ?? ".", value);
  }
}
