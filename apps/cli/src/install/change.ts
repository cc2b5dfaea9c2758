import { toUserError } from "@mcp-cards/core/internal";
import { editEntries, type ServerEntry } from "@mcp-cards/hosts";
import { headingOf, type Place } from "../configured.js";
import { complain, say } from "../output.js";
import { diffLines } from "./diff.js";

export interface Plan {
  add?: ServerEntry[];
  remove?: string[];
  /** The parts of removed entries that a diff may show. */
  leaving?: ServerEntry[];
  /** What happens to each entry, for the person. */
  outcomes: string[];
  notes?: string[];
}

/** Carries out a plan for one file and reports it. A failure leaves that file as it was. */
export async function change(
  place: Place,
  makePlan: () => Promise<Plan>,
  dryRun: boolean | undefined,
): Promise<boolean> {
  try {
    const plan = await makePlan();

    const edit = await editEntries(place.file, plan, { dryRun, deleteIfEmpty: true });
    const isChange = edit.before !== edit.after;
    say(headingOf(place));
    const outcomes = plan.outcomes.map((outcome) => `  ${outcome}`);
    const ours = [...(plan.add ?? []), ...(plan.leaving ?? [])];
    for (const line of dryRun && isChange ? diffLines(place.file, edit, ours) : outcomes) say(line);
    for (const note of plan.notes ?? []) say(`  note: ${note}`);
    return isChange;
  } catch (error) {
    complain(String(toUserError(error)));
    return false;
  }
}

export const NOTHING_WRITTEN = "\nThis was a dry run: nothing was written.";
