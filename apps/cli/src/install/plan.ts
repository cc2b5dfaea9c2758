import { editEntries, type ServerEntry } from "@mcp-cards/hosts";
import { type ConfigTarget, headingOf } from "../host-configs.js";
import { say } from "../output.js";
import { diffLines } from "./diff.js";

export interface Plan {
  add?: ServerEntry[];
  remove?: string[];
  /** The parts of removed entries that a diff may show. */
  removedEntries?: ServerEntry[];
  /** What happens to each entry, for the person. */
  outcomes: string[];
  notes?: string[];
}

/** Carries out a plan for one file and reports it. True if the file changed. */
export async function applyPlan(
  target: ConfigTarget,
  plan: Plan,
  dryRun = false,
): Promise<boolean> {
  const edit = await editEntries(target.file, plan, { dryRun, deleteIfEmpty: true });
  const isChange = edit.before !== edit.after;
  say(headingOf(target));
  const outcomes = plan.outcomes.map((outcome) => `  ${outcome}`);
  const ours = [...(plan.add ?? []), ...(plan.removedEntries ?? [])];
  for (const line of dryRun && isChange ? diffLines(target.file, edit, ours) : outcomes) say(line);
  for (const note of plan.notes ?? []) say(`  note: ${note}`);
  return isChange;
}

export const NOTHING_WRITTEN = "\nThis was a dry run: nothing was written.";
