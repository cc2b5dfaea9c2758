import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { UserError } from "@mcp-cards/core";
import { ensureLastingNode } from "@mcp-cards/core/internal";
import {
  addEntry,
  type Host,
  knownHosts,
  listEntries,
  repositoryRoot,
  type Scope,
  type StdioEntry,
} from "@mcp-cards/hosts";
import { briefs, canBrief } from "../briefing/setting.js";
import { hostIds, hostsNamed, serversNamed } from "../choices.js";
import { configToAdd, type Place, placeToAdd, readPlace } from "../configured.js";
import { twinOf } from "../loading.js";
import { MANIFESTS } from "../manifests.js";
import { say } from "../output.js";
import { recognise } from "../recognise.js";
import { LAUNCHER, type PackageName, SERVER_NAMES, type ServerName } from "../servers.js";
import { pick } from "./ask.js";
import { change, NOTHING_WRITTEN, type Plan } from "./change.js";
import { entriesFor } from "./entries.js";
import { setHook } from "./hooks.js";
import { makeLasting, refuseTemporaryNode } from "./lasting.js";
import { writeLink } from "./link.js";
import { givenVariables, machinePaths } from "./variables.js";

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
  const places = hosts.map((host) => placeToAdd(host, scope));

  const isHooked = servers.some(canBrief) && places.some((one) => one.host.hooksConfig(one));
  if (scope !== "project") {
    refuseTemporaryNode();
    const own: PackageName[] = flags.together ? [] : servers;
    await makeLasting(flags.together || isHooked ? [...own, LAUNCHER] : own, dryRun);
    if (!dryRun) await ensureLastingNode();
  }
  if (scope === "project" || (scope === "local" && isHooked)) await writeLink(dryRun);
  const changed: string[] = [];
  for (const place of places) {
    let wantsHook: boolean | undefined;
    const plan = async (): Promise<Plan> => {
      const entries = entriesFor(place, servers, variables, flags.together);
      const planned = await planFor(place, servers, entries, flags.force);
      const others = readPlace(place).entries.filter(
        (one) => !entries.some(({ name }) => name === one.entry.name),
      );
      wantsHook =
        entries.some((entry) => briefs(entry, servedBy(entry, servers))) ||
        others.some((one) => briefs(one.entry, one.servers));
      return planned;
    };
    const isChanged = await change(place, plan, dryRun);
    const setsHook = wantsHook !== undefined && servers.some(canBrief);
    const isHookChanged = setsHook && (await setHook(place, wantsHook === true, dryRun));
    if (isChanged || isHookChanged) changed.push(place.host.title);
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

const servedBy = ({ name }: StdioEntry, servers: ServerName[]): ServerName[] =>
  servers.filter((server) => name === LAUNCHER || name === server);

async function planFor(
  place: Place,
  servers: ServerName[],
  add: StdioEntry[],
  force = false,
): Promise<Plan> {
  const { file, host, scope } = place;
  const present = listEntries(file);
  const remove: string[] = [];
  const outcomes: string[] = [];
  const notes: string[] = [];
  for (const entry of add) {
    const namesakes = present.filter((one) => one.entry.name === entry.name);
    const found = namesakes.find((one) => !recognise(one)) ?? namesakes[0];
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
    const obstacle = host.obstacle(process.cwd(), place, entry.name);
    // The user's entries are for every project, and this folder may be none of them.
    if (obstacle && scope !== "user") notes.push(`${obstacle.message} ${obstacle.fix}`);
    if (scope === "project") notes.push(...machinePaths(entry));
    const twin = twinOf(place, { entry, servers: servedBy(entry, servers) });
    if (twin) notes.push(`the entry ${twin} offers the same tools. Delete one of the two.`);
  }
  const root = repositoryRoot(process.cwd()) ?? process.cwd();
  if (scope === "project" && root !== process.cwd()) {
    notes.push(`these are this folder's settings. For the whole repository, install in ${root}.`);
  }
  return { add, remove, outcomes, notes: [...new Set(notes)] };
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
