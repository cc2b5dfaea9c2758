import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { realPathOf } from "@mcp-cards/core/internal";
import { dshFormat } from "./dsh/format.js";
import { dshConfig, dshFiles, dshHome } from "./dsh/location.js";
import type { ConfigFile, ConfigFormat } from "./entry.js";
import { DEFAULT_LAYOUT, type EntryLayout } from "./entry-layout.js";
import { claudeCodeHooks, codexHooks, geminiHooks, openCodeHooks } from "./hooks/files.js";
import type { Host, ScopedConfig } from "./host.js";
import { claudeCodeObstacle, projectKeys } from "./loading/claude-code.js";
import { codexObstacle, codexPassesOn } from "./loading/codex.js";
import { geminiObstacle, geminiPassesOn } from "./loading/gemini-cli.js";
import {
  appSettings,
  claudeCodeFile,
  claudeCodeFolder,
  claudeDesktopFolder,
  codexFolder,
  geminiFolder,
  gooseFolder,
  home,
  openCodeFile,
  openCodeFiles,
  openCodeFolders,
  windsurfFolder,
} from "./locations.js";
import { openCodeFormat } from "./opencode-format.js";
import { expand, type Reference } from "./references.js";
import { ancestorFolders, ancestorsInRepository, repositoryRoot } from "./repository.js";
import { serverMap } from "./server-map.js";
import { json } from "./syntax/json.js";
import { toml } from "./syntax/toml.js";
import { yaml } from "./syntax/yaml.js";

interface HostSpec
  extends Pick<Host, "id" | "title">,
    Partial<Pick<Host, "passesOn" | "obstacle" | "localConfig" | "hooksConfig">> {
  traits: ("desktop" | "roots" | "plainJson" | "cwd" | "envFile" | "overrides" | "startHook")[];
  references?: Reference[];
  format: ConfigFormat;
  user(): string;
  /** Every file of the user's that it reads, if there are several. */
  userFiles?(): string[];
  project?(folder: string): string;
  projectFiles?(folder: string): string[];
  /** Where it looks for a project's files. Defaults to the folders up to the repository's root. */
  projectFolders?(start: string): string[];
  /** What shows that it is installed. Defaults to the folder of the user's file. */
  installedPaths?(): string[];
}

const claudeCode: EntryLayout = { ...DEFAULT_LAYOUT, types: { http: "http" } };

const hostSpecs = (): HostSpec[] => [
  {
    id: "claude-code",
    title: "Claude Code",
    traits: ["roots", "plainJson", "overrides", "startHook"],
    references: ["braced"],
    format: serverMap(json, claudeCode),
    user: claudeCodeFile,
    project: (folder) => join(folder, ".mcp.json"),
    projectFolders: ancestorFolders,
    localConfig: (folder) => ({
      path: claudeCodeFile(),
      format: serverMap(json, {
        ...claudeCode,
        keys: [...projectKeys(folder), ...DEFAULT_LAYOUT.keys],
      }),
    }),
    obstacle: claudeCodeObstacle,
    hooksConfig: claudeCodeHooks,
    installedPaths: () => [claudeCodeFile(), claudeCodeFolder()],
  },
  {
    id: "claude-desktop",
    title: "Claude Desktop",
    traits: ["desktop", "plainJson"],
    format: serverMap(json, { ...DEFAULT_LAYOUT, url: undefined }),
    user: () => join(claudeDesktopFolder(), "claude_desktop_config.json"),
  },
  {
    id: "cursor",
    title: "Cursor",
    traits: ["desktop", "roots", "envFile"],
    references: ["env", "folder"],
    format: serverMap(json, DEFAULT_LAYOUT),
    user: () => home(".cursor", "mcp.json"),
    project: (folder) => join(folder, ".cursor", "mcp.json"),
  },
  {
    id: "vscode",
    title: "VS Code",
    traits: ["desktop", "roots", "cwd", "envFile"],
    references: ["env", "folder"],
    format: serverMap(json, {
      ...DEFAULT_LAYOUT,
      keys: ["servers"],
      types: { stdio: "stdio", http: "http" },
    }),
    user: () => appSettings("Code", "User", "mcp.json"),
    project: (folder) => join(folder, ".vscode", "mcp.json"),
  },
  {
    id: "codex",
    title: "Codex",
    traits: ["cwd", "overrides", "startHook"],
    passesOn: codexPassesOn,
    obstacle: codexObstacle,
    hooksConfig: codexHooks,
    format: serverMap(toml, {
      ...DEFAULT_LAYOUT,
      keys: ["mcp_servers"],
      forwardEnv: "env_vars",
      headers: "http_headers",
    }),
    user: () => join(codexFolder(), "config.toml"),
    project: (folder) => join(folder, ".codex", "config.toml"),
  },
  {
    id: "goose",
    title: "goose",
    traits: ["desktop", "roots"],
    format: serverMap(yaml, {
      ...DEFAULT_LAYOUT,
      keys: ["extensions"],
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
    traits: ["roots", "cwd", "overrides"],
    references: ["braced", "bare"],
    passesOn: geminiPassesOn,
    obstacle: geminiObstacle,
    hooksConfig: geminiHooks,
    format: serverMap(json, { ...DEFAULT_LAYOUT, url: "httpUrl" }),
    user: () => join(geminiFolder(), "settings.json"),
    project: (folder) => join(folder, ".gemini", "settings.json"),
  },
  {
    id: "windsurf",
    title: "Windsurf",
    traits: ["desktop"],
    references: ["env"],
    format: serverMap(json, { ...DEFAULT_LAYOUT, url: "serverUrl" }),
    user: () => join(windsurfFolder(), "mcp_config.json"),
  },
  {
    id: "opencode",
    title: "OpenCode",
    traits: ["roots", "cwd", "overrides", "startHook"],
    hooksConfig: openCodeHooks,
    references: ["envWithoutDollar"],
    format: openCodeFormat,
    user: () => openCodeFile(openCodeFolders()[0] ?? ""),
    userFiles: () => openCodeFolders().flatMap(openCodeFiles),
    project: openCodeFile,
    projectFiles: (folder) => [join(folder, ".opencode"), folder].flatMap(openCodeFiles),
    projectFolders: (start) =>
      (repositoryRoot(start) ? ancestorsInRepository : ancestorFolders)(start),
  },
  {
    id: "dsh",
    title: "DeepSeek Harness",
    traits: ["cwd"],
    passesOn: (name) => !/^DSH_|KEY|PASSWORD|SECRET|TOKEN/i.test(name),
    format: dshFormat,
    user: () => dshConfig().path,
    userFiles: () => dshFiles().map(({ path }) => path),
    installedPaths: () => [dshHome()],
  },
];

const userConfigs = ({ user, userFiles, format }: HostSpec): ConfigFile[] =>
  (userFiles?.() ?? [user()]).map((path) => ({ path, format }));

function configsAt(host: HostSpec, start: string): ScopedConfig[] {
  const { format, project, projectFolders = ancestorsInRepository } = host;
  const own = userConfigs(host);
  const ownPaths = own.map(({ path }) => realPathOf(path));
  const local = host.localConfig?.(start);
  const inFolder = (folder: string): ScopedConfig[] =>
    (host.projectFiles?.(folder) ?? (project ? [project(folder)] : []))
      // In the home folder, a project's file is the user's.
      .filter((path) => existsSync(path) && !ownPaths.includes(realPathOf(path)))
      .map((path) => ({ scope: "project", file: { path, format }, folder }));
  return [
    ...(local ? [{ scope: "local", file: local, folder: start } as const] : []),
    ...projectFolders(start).flatMap(inFolder),
    ...own.map((file): ScopedConfig => ({ scope: "user", file })),
  ];
}

/** The hosts that we know. Their paths follow the platform and the environment when asked for. */
export function knownHosts(): Host[] {
  return hostSpecs().map((host) => {
    const { id, title, traits, format, user, project, installedPaths, references = [] } = host;
    return {
      id,
      title,
      desktop: traits.includes("desktop"),
      sendsRoots: traits.includes("roots"),
      plainJson: traits.includes("plainJson"),
      readsCwd: traits.includes("cwd"),
      readsEnvFile: traits.includes("envFile"),
      overrides: traits.includes("overrides"),
      passesOn: host.passesOn ?? (() => true),
      expand: (text, folder) => expand(text, references, folder),
      isPresent: () => (installedPaths?.() ?? [dirname(user())]).some(existsSync),
      userConfig: () => ({ path: user(), format }),
      userConfigs: () => userConfigs(host),
      projectConfig: (folder) => project && { path: project(folder), format },
      localConfig: (folder) => host.localConfig?.(folder),
      hooksConfig: (config) => host.hooksConfig?.(config),
      hooksEachStart: traits.includes("startHook"),
      configsAt: (start) => configsAt(host, start),
      obstacle: (start, config, name) => host.obstacle?.(start, config, name),
    };
  });
}
