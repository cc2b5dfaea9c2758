// Runs git in a folder that may be a stranger's, whose settings can name programs.
import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";

const TIMEOUT_MS = 10_000;
const SAFE_SETTINGS = [
  "core.fsmonitor=false",
  `core.hooksPath=${devNull}`,
  "safe.bareRepository=explicit",
].flatMap((setting) => ["-c", setting]);

/** Never give it a command that reads the work tree's files: those pass through filters. */
export const runGit = (folder: string, args: readonly string[]): SpawnSyncReturns<Buffer> =>
  spawnSync("git", ["-C", folder, ...SAFE_SETTINGS, ...args], {
    // Not the project, where Windows would look for git.exe first.
    cwd: dirname(process.execPath),
    // A partial clone fetches what it lacks, through a program that its settings choose.
    env: { ...process.env, GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" },
    maxBuffer: Infinity,
    timeout: TIMEOUT_MS,
    windowsHide: true,
  });

export const isInRepository = (folder: string): boolean =>
  existsSync(join(folder, ".git")) ||
  (dirname(folder) !== folder && isInRepository(dirname(folder)));

/** What git prints, or undefined outside a repository and when git fails. */
export function gitOutput(folder: string, ...args: string[]): string | undefined {
  const result = isInRepository(folder) ? runGit(folder, args) : undefined;
  return result?.status === 0 ? result.stdout.toString() : undefined;
}
