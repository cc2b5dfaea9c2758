import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { UserError } from "@mcp-cards/core";
import { ensureLastingNode } from "@mcp-cards/core/internal";
import {
  addEntry,
  type FoundEntry,
  type Host,
  knownHosts,
  listEntries,
  repositoryRoot,
  type Scope,
} from "@mcp-cards/hosts";
import { hostIds, hostsNamed, serversNamed } from "../choices.js";
import { duplicateOf } from "../entry-status.js";
import { type ConfigTarget, configToAdd, targetFor } from "../host-configs.js";
import { briefs, canBrief, MANIFESTS } from "../manifests.js";
import { reportError, say } from "../output.js";
import { recognise, type ServingEntry } from "../recognise.js";
import { LAUNCHER, type PackageName, SERVER_NAMES, type ServerName } from "../servers.js";
import { entriesFor } from "./entries.js";
import { setHook } from "./hooks.js";
import { writeLink } from "./link.js";
import { applyPlan, NOTHING_WRITTEN, type Plan } from "./plan.js";
import { pick } from "./prompt.js";
import { ensureStableCopies, refuseTemporaryNode } from "./stable-copy.js";
import { givenVariables, machinePaths, type Variable } from "./variables.js";

export interface InstallFlags {
  scope: Scope;
  together?: boolean;
  env?: string[];
  host?: string[];
  dryRun?: boolean;
  force?: boolean;
}

export async function install(words: string[], flags: InstallFlags): Promise<void> {
  const { scope, dryRun } = flags;
  const [namedServers, namedHosts] = [serversNamed(words), hostsNamed(flags.host)];
  const servers = namedServers.length > 0 ? namedServers : await askServers();
  const variables = givenVariables(servers, flags);
  const hosts = namedHosts.length > 0 ? namedHosts : await askHosts(scope);
  const targets = hosts.map((host) => targetFor(host, scope));

  const isHooked = servers.some(canBrief) && targets.some((one) => one.host.hooksConfig(one));
  if (scope !== "project") {
    refuseTemporaryNode();
    const own: PackageName[] = flags.together ? [] : servers;
    await ensureStableCopies(flags.together || isHooked ? [...own, LAUNCHER] : own, dryRun);
    if (!dryRun) await ensureLastingNode();
  }
  if (scope === "project" || (scope === "local" && isHooked)) await writeLink(dryRun);
  const changed: string[] = [];
  for (const target of targets) {
    if (await installIn(target, servers, variables, flags).catch(reportError))
      changed.push(target.host.title);
  }

  if (dryRun) return say(NOTHING_WRITTEN);
  if (changed.length === 0) return;
  say(
    `\nRestart ${new Intl.ListFormat("en").format(changed)} to load them. \`mcp-cards doctor\` checks that they start.`,
  );
  if (servers.includes("agent-card")) {
    say("agent-card needs a relay: run `mcp-cards agent-card login` if you have not yet.");
  }
  if (scope === "project") {
    say(
      "You can commit these entries. Each teammate installs mcp-cards, and runs `mcp-cards link`.",
    );
  }
}

/** Writes one host's entries, and then its hook. True if a file changed. */
async function installIn(
  target: ConfigTarget,
  servers: ServerName[],
  variables: Variable[],
  { together, force, dryRun }: InstallFlags,
): Promise<boolean> {
  const present = listEntries(target.file);
  const ours = present.flatMap((one) => recognise(one) ?? []);
  const added = entriesFor(target, ours, servers, variables, together);
  const isChanged = await applyPlan(target, await planFor(target, present, added, force), dryRun);
  if (!servers.some(canBrief)) return isChanged;
  const kept = ours.filter((one) => !added.some(({ entry }) => entry.name === one.entry.name));
  const wantsHook = [...added, ...kept].some(briefs);
  return (await setHook(target, wantsHook, dryRun).catch(reportError)) || isChanged;
}

async function planFor(
  target: ConfigTarget,
  present: FoundEntry[],
  added: ServingEntry[],
  force = false,
): Promise<Plan> {
  const { file, host, scope } = target;
  const remove: string[] = [];
  const outcomes: string[] = [];
  const notes: string[] = [];
  for (const { entry, servers } of added) {
    const sameName = present.filter((one) => one.entry.name === entry.name);
    const found = sameName.find((one) => !recognise(one)) ?? sameName[0];
    let outcome = "added";
    if (found?.managed && !recognise(found)) {
      if (!force) throw nameTaken(file.path, entry.name);
      // Another program's settings, such as its secrets, are not for ours.
      remove.push(entry.name);
      const dropped = Object.keys(("env" in found.entry && found.entry.env) || {}).filter(
        (variable) => !Object.hasOwn(entry.env ?? {}, variable),
      );
      if (dropped.length > 0) {
        notes.push(
          `${entry.name} loses the variables ${dropped.join(", ")}. Give those it needs with --env.`,
        );
      }
      outcome = "replaced";
    } else if (found) {
      const { before, after } = await addEntry(file, entry, { dryRun: true });
      outcome = before === after ? "unchanged" : "updated";
      if (found.disabled) outcome += ", but switched off in the host";
    }
    outcomes.push(`${entry.name}: ${outcome}`);
    const obstacle = host.obstacle(process.cwd(), target, entry.name);
    // The user's entries are for every project, and this folder may be none of them.
    if (obstacle && scope !== "user") notes.push(`${obstacle.message} ${obstacle.fix}`);
    if (scope === "project") notes.push(...machinePaths(entry));
    const duplicate = duplicateOf(target, { entry, servers });
    if (duplicate)
      notes.push(`the entry ${duplicate} offers the same tools. Delete one of the two.`);
  }
  const root = repositoryRoot(process.cwd()) ?? process.cwd();
  if (scope === "project" && root !== process.cwd()) {
    notes.push(`these are this folder's settings. For the whole repository, install in ${root}.`);
  }
  return { add: added.map(({ entry }) => entry), remove, outcomes, notes: [...new Set(notes)] };
}

const nameTaken = (path: string, name: string): UserError =>
  new UserError({
    code: "entry_conflict",
    message: `${path} has an entry named ${name} that runs something else.`,
    next: "Nothing was changed there. Rename that entry, or add --force to replace it and its variables.",
  });

const askServers = (): Promise<ServerName[]> =>
  pick({
    message: "Which servers should be installed?",
    choices: SERVER_NAMES.map((name) => ({
      value: name,
      label: name,
      hint: MANIFESTS[name].purpose,
    })),
    otherwise: `Name some of ${SERVER_NAMES.join(", ")}.`,
  });

function askHosts(scope: Scope): Promise<Host[]> {
  const folder = process.cwd();
  const hosts = knownHosts().filter((host) => configToAdd(host, scope));
  const isUsedHere = (host: Host): boolean => {
    const path = scope === "project" && host.projectConfig(folder)?.path;
    return !!path && existsSync(dirname(path) === folder ? path : dirname(path));
  };
  const found = hosts.filter((host) => host.isPresent() || isUsedHere(host));
  return pick({
    message: "Which hosts should get them?",
    choices: [...new Set([...found, ...hosts])].map((host) => ({
      value: host,
      label: found.includes(host) ? `${host.title} (found)` : host.title,
      chosen: found.includes(host),
    })),
    otherwise:
      found.length > 0
        ? `Name them with --host. Found here: ${found.map(({ id }) => id).join(", ")}.`
        : `None was found here. Name one with --host: ${hostIds()}.`,
  });
}
