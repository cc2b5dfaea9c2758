import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { dshFormat } from "./dsh/format.js";
import { dshConfig, dshFiles, dshHome } from "./dsh/location.js";
import type { ConfigFile, ConfigFormat } from "./entry.js";
import {
  appSettings,
  claudeDesktopFolder,
  codexFolder,
  dotConfig,
  gooseFolder,
  home,
  openCodeFile,
  windsurfFolder,
} from "./locations.js";
import { expand, type Reference } from "./references.js";
import { serverMap } from "./server-map.js";
import { usual } from "./spellings.js";
import { json } from "./syntax/json.js";
import { toml } from "./syntax/toml.js";
import { yaml } from "./syntax/yaml.js";

export interface Host {
  id: string;
  title: string;
  /** A desktop app, which may start servers with none of a shell's variables or PATH. */
  desktop: boolean;
  /** It tells servers which project is open. */
  sendsRoots: boolean;
  /** Its file is JSON with no comments or trailing commas. */
  plainJson: boolean;
  /** It launches a server in the folder that the entry's `cwd` names. */
  readsCwd: boolean;
  /** It gives a server the variables in the entry's `envFile`. */
  readsEnvFile: boolean;
  /** The names of the variables that its servers get only if their entry sets them. */
  withholds: RegExp | undefined;
  /** Fills in the references that this host knows, such as `${env:NAME}`, for an open project. */
  expand(text: string, project: string): string;
  /** Whether it has left its settings on this machine. */
  isPresent(): boolean;
  /** The file to add a person's own servers to. */
  userConfig(): ConfigFile;
  /** Every file that may hold them. */
  userConfigs(): ConfigFile[];
  /** Undefined if the host has no settings for one project. */
  projectConfig(folder: string): ConfigFile | undefined;
}

interface Description extends Pick<Host, "id" | "title"> {
  traits: ("desktop" | "roots" | "plainJson" | "cwd" | "envFile")[];
  references?: Reference[];
  withholds?: RegExp;
  format: ConfigFormat;
  user(): string;
  all?(): ConfigFile[];
  project?(folder: string): string;
  /** What shows that it is installed. Defaults to the folder of the user's file. */
  signs?(): string[];
}

const describe = (): Description[] => [
  {
    id: "claude-code",
    title: "Claude Code",
    traits: ["roots", "plainJson"],
    references: ["braced"],
    format: serverMap(json, { ...usual, types: { http: "http" } }),
    user: () => home(".claude.json"),
    project: (folder) => join(folder, ".mcp.json"),
    signs: () => [home(".claude.json"), home(".claude")],
  },
  {
    id: "claude-desktop",
    title: "Claude Desktop",
    traits: ["desktop", "plainJson"],
    format: serverMap(json, { ...usual, url: undefined }),
    user: () => join(claudeDesktopFolder(), "claude_desktop_config.json"),
  },
  {
    id: "cursor",
    title: "Cursor",
    traits: ["desktop", "roots"],
    references: ["env", "folder"],
    format: serverMap(json, usual),
    user: () => home(".cursor", "mcp.json"),
    project: (folder) => join(folder, ".cursor", "mcp.json"),
  },
  {
    id: "vscode",
    title: "VS Code",
    traits: ["desktop", "roots", "envFile"],
    references: ["env", "folder"],
    format: serverMap(json, { ...usual, key: "servers", types: { stdio: "stdio", http: "http" } }),
    user: () => appSettings("Code", "User", "mcp.json"),
    project: (folder) => join(folder, ".vscode", "mcp.json"),
  },
  {
    id: "codex",
    title: "Codex",
    traits: ["cwd"],
    format: serverMap(toml, { ...usual, key: "mcp_servers", headers: "http_headers" }),
    user: () => join(codexFolder(), "config.toml"),
    project: (folder) => join(folder, ".codex", "config.toml"),
  },
  {
    id: "goose",
    title: "goose",
    traits: ["desktop", "roots"],
    format: serverMap(yaml, {
      ...usual,
      key: "extensions",
      command: "cmd",
      env: "envs",
      url: "uri",
      types: { stdio: "stdio", http: "streamable_http" },
      initial: (name) => ({ name, enabled: true, timeout: 300 }),
    }),
    user: () => join(gooseFolder(), "config.yaml"),
  },
  {
    id: "gemini-cli",
    title: "Gemini CLI",
    traits: ["roots", "cwd"],
    references: ["braced", "bare"],
    withholds: /TOKEN|KEY|SECRET|AUTH/i,
    format: serverMap(json, { ...usual, url: "httpUrl" }),
    user: () => home(".gemini", "settings.json"),
    project: (folder) => join(folder, ".gemini", "settings.json"),
  },
  {
    id: "windsurf",
    title: "Windsurf",
    traits: ["desktop"],
    references: ["env"],
    format: serverMap(json, { ...usual, url: "serverUrl" }),
    user: () => join(windsurfFolder(), "mcp_config.json"),
  },
  {
    id: "opencode",
    title: "OpenCode",
    traits: ["cwd"],
    references: ["envWithoutDollar"],
    format: serverMap(json, {
      ...usual,
      key: "mcp",
      args: undefined,
      env: "environment",
      types: { stdio: "local", http: "remote" },
      initial: () => ({ enabled: true }),
    }),
    user: () => openCodeFile(dotConfig("opencode")),
    project: openCodeFile,
  },
  {
    id: "dsh",
    title: "DeepSeek Harness",
    traits: ["cwd"],
    withholds: /^DSH_|KEY|PASSWORD|SECRET|TOKEN/i,
    format: dshFormat,
    user: () => dshConfig().path,
    all: dshFiles,
    signs: () => [dshHome()],
  },
];

/** The hosts that we know. Their paths follow the platform and the environment when asked for. */
export function knownHosts(): Host[] {
  return describe().map(({ id, title, traits, format, user, all, project, signs, ...rest }) => ({
    id,
    title,
    desktop: traits.includes("desktop"),
    sendsRoots: traits.includes("roots"),
    plainJson: traits.includes("plainJson"),
    readsCwd: traits.includes("cwd"),
    readsEnvFile: traits.includes("envFile"),
    withholds: rest.withholds,
    expand: (text, folder) => expand(text, rest.references ?? [], folder),
    isPresent: () => (signs?.() ?? [dirname(user())]).some(existsSync),
    userConfig: () => ({ path: user(), format }),
    userConfigs: () => all?.() ?? [{ path: user(), format }],
    projectConfig: (folder) => project && { path: project(folder), format },
  }));
}
