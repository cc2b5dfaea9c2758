// One hook in each of a host's scopes carries the briefing of all our servers there.
import { lastingNode } from "@mcp-cards/core/cli";
import { findEntry, type StdioEntry } from "@mcp-cards/hosts";
import type { Place } from "../configured.js";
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
  return scope === "project"
    ? { name: LAUNCHER, command: "node", args: [...PROJECT_HOOK_ARGS, ...words] }
    : { name: LAUNCHER, command: lastingNode(), args: [binOf(lastingFolder(LAUNCHER)), ...words] };
}

/** True if a file changed. */
export async function addHook(place: Place, dryRun?: boolean): Promise<boolean> {
  const file = place.host.hooksConfig(place);
  if (!file) return false;
  const plan = async (): Promise<Plan> => {
    const approval = HOOK_APPROVAL[place.host.id];
    const isNew = !findEntry(file, LAUNCHER);
    return {
      add: [hookFor(place)],
      outcomes: [`briefing hook: ${isNew ? "added" : "up to date"}`],
      notes: approval && isNew ? [approval] : [],
    };
  };
  return change({ ...place, file }, plan, dryRun);
}

export async function removeHook(place: Place, dryRun?: boolean): Promise<void> {
  const file = place.host.hooksConfig(place);
  if (!file) return;
  const plan = async (): Promise<Plan | undefined> =>
    findEntry(file, LAUNCHER) && {
      remove: [LAUNCHER],
      leaving: [hookFor(place)],
      outcomes: ["briefing hook: removed"],
    };
  await change({ ...place, file }, plan, dryRun);
}
