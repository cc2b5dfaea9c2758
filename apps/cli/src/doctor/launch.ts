// How a host would start an entry.
import { statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseEnv } from "node:util";
import { UserError } from "@mcp-cards/core";
import { readText } from "@mcp-cards/core/files";
import type { Host } from "@mcp-cards/hosts";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import type { Place } from "../configured.js";
import type { OurEntry } from "../recognise.js";

export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
}

const MAX_ENV_FILE_BYTES = 2 ** 20;
/** A desktop session sets these, where a shell's profile sets the rest. */
const OF_THE_SESSION = /^(?:XDG_\w+|LANG|LC_\w+|TMPDIR)$/;

function inherited({ desktop, withholds }: Host): Record<string, string> {
  const all = Object.entries(process.env as Record<string, string>);
  if (!desktop) return Object.fromEntries(all.filter(([name]) => !withholds?.test(name)));
  const system = process.env.SYSTEMROOT;
  return {
    ...getDefaultEnvironment(),
    ...Object.fromEntries(all.filter(([name]) => OF_THE_SESSION.test(name))),
    PATH: system ? join(system, "System32") : "/usr/bin:/bin:/usr/sbin:/sbin",
  };
}

/** Throws a `UserError` if the entry's `cwd` or `envFile` cannot be used. */
export function launchOf({ host, scope }: Place, { entry, cwd, envFile }: OurEntry): Launch {
  const expand = (text: string): string => host.expand(text, process.cwd());
  const opensProjects = scope === "project" || host.sendsRoots || !host.desktop;
  const hostFolder = opensProjects ? process.cwd() : homedir();
  const pathOf = (written: string): string => resolve(hostFolder, expand(written));
  const own = Object.entries(entry.env ?? {}).map(([name, value]) => [name, expand(value)]);
  return {
    command: expand(entry.command),
    args: entry.args.map(expand),
    env: {
      ...inherited(host),
      // A check should not take the port of rolecard's API from the hosts that are running.
      ROLECARD_MCP_HTTP_PORT: "off",
      ...(envFile && host.readsEnvFile && variablesIn(pathOf(envFile))),
      ...Object.fromEntries(own),
    },
    cwd: cwd && host.readsCwd ? existingFolder(pathOf(cwd)) : hostFolder,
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
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path;
  throw new UserError({
    code: "not_a_folder",
    message: `Its cwd, ${path}, is not a folder.`,
    next: "Create that folder, or correct cwd in the entry.",
  });
}
