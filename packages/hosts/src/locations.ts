// Where hosts keep their settings, on each platform.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { resolvePathSetting } from "@mcp-cards/core/files";

export const home = (...parts: string[]): string => join(homedir(), ...parts);
const isWindows = (): boolean => process.platform === "win32";
const xdgConfig = (): string => process.env.XDG_CONFIG_HOME || home(".config");
/** The first of `paths` that exists, or else the last. */
const existing = (...paths: string[]): string => paths.find(existsSync) ?? paths.at(-1) ?? "";
export const dotConfig = (name: string): string =>
  existing(join(xdgConfig(), name), home(".config", name));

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

export const openCodeFile = (folder: string): string =>
  existing(join(folder, "opencode.jsonc"), join(folder, "opencode.json"));

// Windsurf was renamed Devin Desktop.
export function windsurfFolder(): string {
  const windsurf = home(".codeium", "windsurf");
  return existing(windsurf, dotConfig("devin"), windsurf);
}

export const codexFolder = (): string =>
  resolvePathSetting("CODEX_HOME", process.env.CODEX_HOME || "~/.codex");

export const gooseFolder = (): string =>
  isWindows() ? appSettings("Block", "goose", "config") : dotConfig("goose");
