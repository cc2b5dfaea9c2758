// Where hosts keep their settings, on each platform.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { resolvePathSetting } from "@mcp-cards/core/internal";

export const home = (...parts: string[]): string => join(homedir(), ...parts);
const isWindows = (): boolean => process.platform === "win32";
const xdgConfig = (): string => process.env.XDG_CONFIG_HOME || home(".config");
/** The first of `paths` that exists, or else the last. */
const firstExisting = (...paths: string[]): string => paths.find(existsSync) ?? paths.at(-1) ?? "";
/** The folder in the variable `name`, or `otherwise` if that is unset. */
const folderFromEnv = (name: string, otherwise: string): string =>
  resolvePathSetting(name, process.env[name] || otherwise);

export function appSettings(...parts: string[]): string {
  if (isWindows()) return join(process.env.APPDATA || home("AppData", "Roaming"), ...parts);
  const isMac = process.platform === "darwin";
  return join(isMac ? home("Library", "Application Support") : xdgConfig(), ...parts);
}

// Installed as a Windows package, the app reads a private copy of the roaming folder.
export function claudeDesktopFolder(): string {
  const local = process.env.LOCALAPPDATA || home("AppData", "Local");
  const packaged = join(local, "Packages", "Claude_pzs8sxrjxfjjc");
  return isWindows() && existsSync(packaged)
    ? join(packaged, "LocalCache", "Roaming", "Claude")
    : appSettings("Claude");
}

export const claudeCodeFolder = (): string => folderFromEnv("CLAUDE_CONFIG_DIR", "~/.claude");
export const claudeCodeFile = (): string =>
  join(folderFromEnv("CLAUDE_CONFIG_DIR", "~"), ".claude.json");
export const codexFolder = (): string => folderFromEnv("CODEX_HOME", "~/.codex");
export const geminiFolder = (): string => join(folderFromEnv("GEMINI_CLI_HOME", "~"), ".gemini");

// With the variable set, OpenCode 1 reads both folders, and OpenCode 2 only the variable's.
export function openCodeFolders(): string[] {
  const usual = join(xdgConfig(), "opencode");
  return [...new Set([folderFromEnv("OPENCODE_CONFIG_DIR", usual), usual])];
}

export const openCodeFiles = (folder: string): string[] =>
  ["opencode.jsonc", "opencode.json"].map((name) => join(folder, name));

export const openCodeFile = (folder: string): string => firstExisting(...openCodeFiles(folder));

// Windsurf was renamed Devin Desktop.
export function windsurfFolder(): string {
  const windsurf = home(".codeium", "windsurf");
  return firstExisting(windsurf, join(xdgConfig(), "devin"), home(".config", "devin"), windsurf);
}

export function gooseFolder(): string {
  if (process.env.GOOSE_PATH_ROOT) return join(folderFromEnv("GOOSE_PATH_ROOT", "~"), "config");
  return isWindows() ? appSettings("Block", "goose", "config") : join(xdgConfig(), "goose");
}
