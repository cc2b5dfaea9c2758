import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { FoundEntry, StdioEntry } from "@mcp-cards/hosts";
import { isProjectEntry } from "./project-entry.js";
import { isServerName, LAUNCHER, type ServerName } from "./servers.js";

/** An entry, and which of our servers it runs. */
export interface ServingEntry {
  entry: StdioEntry;
  servers: ServerName[];
}

export interface OurEntry extends Omit<FoundEntry, "entry">, ServingEntry {
  /** Undefined if a package runner such as npx finds it, or the person's link does. */
  script: string | undefined;
}

const RUNNER =
  /(?:^|[\\/])(?:node(?:js)?[-\d.]*|npx|pnpm|pnpx|bunx|cmd|mcp-cards)(?:\.exe|\.cmd)?$/i;
const SERVER_SCRIPT = /(?:^|\/)(?:packages|@mcp-cards)\/([\w-]+)\/dist\/bin\.js$/;
const SERVER_PACKAGE = /^@mcp-cards\/([\w-]+)(?:@[\w.^~-]+)?$/;
const LAUNCHER_WORD =
  /(?:^|\/)(?:(?:apps\/cli|mcp-cards)\/dist\/bin\.js|mcp-cards(?:\.cmd|@[\w.^~-]+)?)$/;

/** An entry is ours by what it runs, whatever its name: the compatible tools use the same names. */
export function recognise(found: FoundEntry): OurEntry | undefined {
  const { entry } = found;
  if ("url" in entry) return undefined;
  if (entry.command !== process.execPath && !RUNNER.test(entry.command)) return undefined;
  const words = isProjectEntry(entry.args)
    ? [LAUNCHER, ...entry.args.slice(2)]
    : [entry.command, ...entry.args];
  for (const [index, word] of words.entries()) {
    const servers = namesRunBy(word, words.slice(index + 1)).filter(isServerName);
    if (servers.length === 0) continue;
    const script = word.endsWith(".js") ? word : undefined;
    if (script && isAnotherPackage(resolve(found.cwd ?? ".", script))) return undefined;
    return { ...found, entry, servers, script };
  }
  return undefined;
}

/** A server's script or package names itself. The launcher's servers are in the words after it. */
function namesRunBy(word: string, after: string[]): string[] {
  const path = word.replaceAll("\\", "/");
  if (LAUNCHER_WORD.test(path)) return after[0] === "serve" ? after.slice(1) : after.slice(0, 1);
  return (SERVER_SCRIPT.exec(path) ?? SERVER_PACKAGE.exec(path))?.slice(1) ?? [];
}

/** Other repositories have a packages/conformance too. One that is gone may have been ours. */
function isAnotherPackage(script: string): boolean {
  try {
    const { name } = JSON.parse(readFileSync(join(script, "..", "..", "package.json"), "utf8"));
    return !/^(?:mcp-cards$|@mcp-cards\/)/.test(name);
  } catch {
    return false;
  }
}
