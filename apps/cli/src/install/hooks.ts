// One hook in each of a host's scopes carries the briefing of all our servers there.
import { lastingNode } from "@mcp-cards/core/internal";
import { addEntry, type StdioEntry } from "@mcp-cards/hosts";
import { type Place, readPlace } from "../configured.js";
import { binOf } from "../packages.js";
import { PROJECT_HOOK_ARGS } from "../project-entry.js";
import { LAUNCHER } from "../servers.js";
import { change, type Plan } from "./change.js";
import { lastingFolder } from "./lasting.js";

export const HOOK_APPROVAL: Record<string, string> = {
  codex:
    "Codex runs a hook once you have approved it. Start `codex`, and do so when it asks or in /hooks.",
};

function hookFor({ host, scope }: Place): StdioEntry {
  const words = ["hook", host.id, scope];
  // A file inside the project may get committed, so it holds no path.
  return scope !== "user"
    ? { name: LAUNCHER, command: "node", args: [...PROJECT_HOOK_ARGS, ...words] }
    : { name: LAUNCHER, command: lastingNode(), args: [binOf(lastingFolder(LAUNCHER)), ...words] };
}

export function hasHook(place: Place): boolean {
  const file = place.host.hooksConfig(place);
  return file !== undefined && readPlace({ ...place, file }).names.includes(LAUNCHER);
}

/** Adds, updates or removes the hook. True if a file changed. */
export async function setHook(place: Place, isWanted: boolean, dryRun?: boolean): Promise<boolean> {
  const file = place.host.hooksConfig(place);
  const isThere = hasHook(place);
  if (!file || !(isWanted || isThere)) return false;
  const hook = hookFor(place);
  const plan = async (): Promise<Plan> => {
    if (!isWanted)
      return { remove: [LAUNCHER], leaving: [hook], outcomes: ["briefing hook: removed"] };
    const { before, after } = await addEntry(file, hook, { dryRun: true });
    if (before === after) return { outcomes: ["briefing hook: up to date"] };
    const approval = HOOK_APPROVAL[place.host.id];
    const outcomes = [`briefing hook: ${isThere ? "rewritten" : "added"}`];
    return { add: [hook], outcomes, notes: approval ? [approval] : [] };
  };
  return change({ ...place, file }, plan, dryRun);
}
