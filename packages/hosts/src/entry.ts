import type { ConfigText, Path, Syntax } from "./syntax/syntax.js";

/** A server that the host launches. */
export interface StdioEntry {
  name: string;
  command: string;
  args: readonly string[];
  env?: Readonly<Record<string, string>>;
  /** Variables to hand on from the host's own environment, in a host that must be told to. */
  forwardEnv?: readonly string[];
  /** Variables to take out of an entry that is there already. */
  unsetEnv?: readonly string[];
}

/** A server that the host reaches over Streamable HTTP. */
export interface HttpEntry {
  name: string;
  url: string;
  headers?: Readonly<Record<string, string>>;
}

/** One server, independent of any host's field names. */
export type ServerEntry = StdioEntry | HttpEntry;

export interface FoundEntry {
  entry: ServerEntry;
  /** False for an entry outside DSH's marked blocks, which is never changed or removed. */
  managed: boolean;
  /** The person has switched it off. */
  disabled?: boolean;
  /** The folder to launch it in, as the person wrote it. No edit adds one. */
  cwd?: string;
  /** A file of more variables, likewise. */
  envFile?: string;
}

/** How one host writes its entries. These work on text alone, and throw on text that is invalid. */
export interface ConfigFormat {
  /** The largest file that is read. Defaults to 4 MiB. */
  maxBytes?: number;
  /** The maps and lists that `add` creates if they are missing, outermost first. */
  containers?: { syntax: Syntax; paths: readonly Path[] };
  /** The entry as a person would paste it in. */
  print(entry: ServerEntry): string;
  list(config: ConfigText): FoundEntry[];
  /** The new text, with the entry added or brought up to date. */
  add(config: ConfigText, entry: ServerEntry): string;
  remove(config: ConfigText, name: string): string;
}

export interface ConfigFile {
  path: string;
  format: ConfigFormat;
}
