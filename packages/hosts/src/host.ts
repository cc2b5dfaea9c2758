import type { ConfigFile } from "./entry.js";

/** "local" is one person's settings for one project, kept outside it. */
export type Scope = "user" | "project" | "local";

export interface ScopedConfig {
  scope: Scope;
  file: ConfigFile;
  /** The folder whose settings these are. The user's own have none. */
  folder?: string;
}

/** Why a host does not load an entry. */
export interface Obstacle {
  /** The person switched it off, the host refuses it, or the host loads it once they agree. */
  kind: "off" | "refused" | "asks";
  message: string;
  fix: string;
}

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
  /** Of two entries with one name, it loads only the one that comes first in `configsAt`. */
  overrides: boolean;
  /** Whether its servers inherit this variable of its own, without their entry asking for it. */
  passesOn(name: string, value: string): boolean;
  /** Fills in the references that this host knows, such as `${env:NAME}`, for an open project. */
  expand(text: string, project: string): string;
  /** Whether it has left its settings on this machine. */
  isPresent(): boolean;
  /** The file to add a person's own servers to. */
  userConfig(): ConfigFile;
  /** Every file that may hold them. */
  userConfigs(): ConfigFile[];
  /** Undefined if the host has no settings in a project. */
  projectConfig(folder: string): ConfigFile | undefined;
  /** Undefined if the host has no local scope. */
  localConfig(folder: string): ConfigFile | undefined;
  /**
   * The file whose entries are commands that the host runs when a conversation starts and on each
   * prompt, in the manner of Claude Code's hooks. Undefined if the host has nothing of the kind.
   */
  hooksConfig(config: ScopedConfig): ConfigFile | undefined;
  /** Its hooks run at a conversation's start and again after compaction. */
  hooksEachStart: boolean;
  /** Every file that may hold servers for the project around `start`, nearest first. */
  configsAt(start: string): ScopedConfig[];
  /** What keeps the host, started in `start`, from loading the entry `name` of `config`. */
  obstacle(start: string, config: ScopedConfig, name: string): Obstacle | undefined;
}
