import { isAbsolute } from "node:path";
import { briefingSetting, lastingNode } from "@mcp-cards/core/internal";
import type { StdioEntry } from "@mcp-cards/hosts";
import type { ConfigTarget } from "../host-configs.js";
import { canBrief, MANIFESTS, ROOT_VARIABLE, settingOfVariable } from "../manifests.js";
import { binOf } from "../packages.js";
import { PROJECT_ARGS } from "../project-entry.js";
import type { OurEntry, ServingEntry } from "../recognise.js";
import { LAUNCHER, type ServerName } from "../servers.js";
import { stableFolder } from "./stable-copy.js";
import { fromRepositoryRoot, isFor, type Variable } from "./variables.js";

/** Without them, a host that withholds them would get other memory, roles and login than the rest. */
const DATA_FOLDERS = ["XDG_CONFIG_HOME", "XDG_DATA_HOME"];

export function entriesFor(
  target: ConfigTarget,
  present: OurEntry[],
  servers: ServerName[],
  given: Variable[],
  together = false,
): ServingEntry[] {
  const entry = (name: ServerName | typeof LAUNCHER, served: ServerName[]): StdioEntry => {
    const words = name === LAUNCHER ? ["serve", ...served] : (MANIFESTS[name].args ?? []);
    const old = present.find((one) => one.entry.name === name)?.entry.env ?? {};
    // The person's own choice stays, and a host with a hook for the start needs none.
    const briefing =
      old[briefingSetting.variable] ?? (!target.host.hooksEachStart && "instructions");
    const env = {
      ...(briefing && served.some(canBrief) && { [briefingSetting.variable]: briefing }),
      ...Object.fromEntries(given.filter(([variable]) => isFor(served, variable))),
    };
    const shared = { name, env, forwardEnv: DATA_FOLDERS };
    if (target.scope !== "project") {
      // Absolute paths start under a desktop app's bare PATH, and on Windows without a shell.
      return { ...shared, command: lastingNode(), args: [binOf(stableFolder(name)), ...words] };
    }
    const args = [...PROJECT_ARGS, ...(name === LAUNCHER ? [] : [name]), ...words];
    return withPortableFolders(target, served, { ...shared, command: "node", args }, old);
  };
  if (together) return [{ entry: entry(LAUNCHER, servers), servers }];
  return servers.map((name) => ({ entry: entry(name, [name]), servers: [name] }));
}

/** Rewrites the folders that the entry already names, so that they hold in every clone. */
function withPortableFolders(
  { host }: ConfigTarget,
  servers: ServerName[],
  entry: StdioEntry,
  old: Readonly<Record<string, string>>,
): StdioEntry {
  const folders = Object.entries(old).flatMap(([name, path]): Variable[] => {
    const route = settingOfVariable(name)?.folder && isAbsolute(path) && fromRepositoryRoot(path);
    return route && !(name === ROOT_VARIABLE && route === ".") ? [[name, route]] : [];
  });
  const env = { ...Object.fromEntries(folders), ...entry.env };
  const oldRoot = old[ROOT_VARIABLE];
  // Cursor may start a server in the home folder, and then fail to name its roots.
  if (
    host.id === "cursor" &&
    servers.includes("context-card") &&
    (!oldRoot || isAbsolute(oldRoot))
  ) {
    env[ROOT_VARIABLE] ??= `\${workspaceFolder}`;
  }
  // context-card finds the root by itself, and a path would lead every copy to one project.
  const dropsRoot = !env[ROOT_VARIABLE] && isAbsolute(oldRoot ?? "");
  return { ...entry, env, unsetEnv: dropsRoot ? [ROOT_VARIABLE] : [] };
}
