// One hook in each of a host's scopes carries the briefing of all our servers there.
import { lastingNode } from "@mcp-cards/core/internal";
import { addEntry, type StdioEntry } from "@mcp-cards/hosts";
import { type ConfigTarget, readConfig } from "../host-configs.js";
import { binOf } from "../packages.js";
import { PROJECT_HOOK_ARGS } from "../project-entry.js";
import { LAUNCHER } from "../servers.js";
import { applyPlan, type Plan } from "./plan.js";
import { stableFolder } from "./stable-copy.js";

export const HOOK_APPROVAL: Record<string, string> = {
  codex:
    "Codex runs a hook once you have approved it. Start `codex`, and do so when it asks or in /hooks.",
};

function hookFor({ host, scope }: ConfigTarget): StdioEntry {
  const words = ["hook", host.id, scope];
  // A file inside the project may get committed, so it holds no path.
  return scope !== "user"
    ? { name: LAUNCHER, command: "node", args: [...PROJECT_HOOK_ARGS, ...words] }
    : { name: LAUNCHER, command: lastingNode(), args: [binOf(stableFolder(LAUNCHER)), ...words] };
}

export function hasHook(target: ConfigTarget): boolean {
  const file = target.host.hooksConfig(target);
  return file !== undefined && readConfig({ ...target, file }).names.includes(LAUNCHER);
}

/** Adds, updates or removes the hook. True if a file changed. */
export async function setHook(
  target: ConfigTarget,
  isWanted: boolean,
  dryRun?: boolean,
): Promise<boolean> {
  const file = target.host.hooksConfig(target);
  const isThere = hasHook(target);
  if (!file || !(isWanted || isThere)) return false;
  const hook = hookFor(target);
  const apply = (outcome: string, plan: Partial<Plan> = {}): Promise<boolean> =>
    applyPlan({ ...target, file }, { ...plan, outcomes: [`briefing hook: ${outcome}`] }, dryRun);
  if (!isWanted) return apply("removed", { remove: [LAUNCHER], removedEntries: [hook] });
  const { before, after } = await addEntry(file, hook, { dryRun: true });
  if (before === after) return apply("up to date");
  const approval = HOOK_APPROVAL[target.host.id];
  return apply(isThere ? "rewritten" : "added", { add: [hook], notes: approval ? [approval] : [] });
}
