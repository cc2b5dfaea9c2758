// How a host would start an entry.
import { homedir } from "node:os";
import { join } from "node:path";
import type { Host, StdioEntry } from "@mcp-cards/hosts";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import type { Place } from "../configured.js";

export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
}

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

export function launchOf({ host, scope }: Place, entry: StdioEntry): Launch {
  const expand = (text: string): string => host.expand(text, process.cwd());
  const own = Object.entries(entry.env ?? {}).map(([name, value]) => [name, expand(value)]);
  const opensProjects = scope === "project" || host.sendsRoots || !host.desktop;
  return {
    command: expand(entry.command),
    args: entry.args.map(expand),
    // A check should not take the port of rolecard's API from the hosts that are running.
    env: { ...inherited(host), ROLECARD_MCP_HTTP_PORT: "off", ...Object.fromEntries(own) },
    cwd: opensProjects ? process.cwd() : homedir(),
  };
}
