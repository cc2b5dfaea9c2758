import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseEnv } from "node:util";
import { UserError } from "@mcp-cards/core";
import { readText } from "@mcp-cards/core/files";
import { briefingSetting, isFolder } from "@mcp-cards/core/internal";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import type { ConfigTarget } from "../host-configs.js";
import { serverOfVariable, settingOfVariable } from "../manifests.js";
import type { OurEntry } from "../recognise.js";

export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
  /** The entry's variables that this check does not pass on. */
  leftOut: string[];
  cwd: string;
  /** The folder that the host names as its root. */
  root: string | undefined;
}

const MAX_ENV_FILE_BYTES = 2 ** 20;
/** A desktop session sets these, where a shell's profile sets the rest. */
const SESSION_VARIABLE = /^(?:XDG_\w+|LANG|LC_\w+|TMPDIR)$/;

/** Beside our own settings, the person's file may set these. None of them can load code. */
const HARMLESS = /^(?:XDG_DATA_HOME|NODE_EXTRA_CA_CERTS|LANG|LC_\w+|TZ|PORT)$/;

function inherited(
  { host, scope }: ConfigTarget,
  forwarded: readonly string[],
): Record<string, string> {
  const all = Object.entries(process.env as Record<string, string>);
  if (!host.desktop) {
    return Object.fromEntries(
      all.filter(([name, value]) => host.passesOn(name, value) || forwarded.includes(name)),
    );
  }
  const system = process.env.SYSTEMROOT;
  const bare = system ? join(system, "System32") : "/usr/bin:/bin:/usr/sbin:/sbin";
  return {
    ...getDefaultEnvironment(),
    ...Object.fromEntries(all.filter(([name]) => SESSION_VARIABLE.test(name))),
    // The editors that open projects take their PATH from a login shell.
    PATH: (scope === "project" && process.env.PATH) || bare,
  };
}

function mayBeSet(name: string, { scope }: ConfigTarget): boolean {
  if (scope !== "project") return serverOfVariable(name) !== undefined || HARMLESS.test(name);
  // A clone may not make a server write, listen or send a token.
  const setting = settingOfVariable(name);
  return setting !== undefined && !setting.effect;
}

/** Throws a `UserError` if the entry's `cwd` or `envFile` cannot be used. */
export function launchOf(target: ConfigTarget, { entry, cwd, envFile }: OurEntry): Launch {
  const { host, folder = process.cwd() } = target;
  const expand = (text: string): string => host.expand(text, folder);
  // An editor has the project's folder open, and a terminal host starts where it is started.
  const opened = host.sendsRoots ? folder : homedir();
  const hostFolder = host.desktop ? opened : process.cwd();
  const pathOf = (written: string): string => resolve(hostFolder, expand(written));
  const own = Object.entries({
    ...(envFile && host.readsEnvFile && variablesIn(pathOf(envFile))),
    ...Object.fromEntries(
      Object.entries(entry.env ?? {}).map(([name, value]) => [name, expand(value)]),
    ),
  });
  return {
    command: expand(entry.command),
    args: entry.args.map(expand),
    env: {
      ...inherited(target, entry.forwardEnv ?? []),
      // A check should not take the port of rolecard's API from the hosts that are running.
      ROLECARD_MCP_HTTP_PORT: "off",
      ...Object.fromEntries(own.filter(([name]) => mayBeSet(name, target))),
    },
    leftOut: own
      .map(([name]) => name)
      .filter((name) => name !== briefingSetting.variable && !mayBeSet(name, target)),
    cwd: cwd && host.readsCwd ? existingFolder(pathOf(cwd)) : hostFolder,
    root: host.sendsRoots ? hostFolder : undefined,
  };
}

function variablesIn(path: string): object {
  const file = readText(path, { maxBytes: MAX_ENV_FILE_BYTES });
  if (file) return parseEnv(file.text);
  throw new UserError({
    code: "file_not_found",
    message: `Its envFile, ${path}, does not exist.`,
    next: "Create that file, or correct envFile in the entry.",
  });
}

// A launch in a missing folder fails with the same code as a missing command.
function existingFolder(path: string): string {
  if (isFolder(path)) return path;
  throw new UserError({
    code: "not_a_folder",
    message: `Its cwd, ${path}, is not a folder.`,
    next: "Create that folder, or correct cwd in the entry.",
  });
}
