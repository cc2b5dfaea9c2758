// A file in which git left conflict markers.
import { UserError } from "@mcp-cards/core";
import type { Fact } from "../store.js";

const MARKER = /(?<=^\ufeff?|\n)(<{7}|\|{7}|={7}|>{7})(?: [^\n]*)?\r?(?:\n|$)/;
const IN_ORDER = /^(?:<\|?=>)+$/;

export const RESOLVE_ADVICE = "Run `context-card memory resolve`, which keeps the facts of both.";

/** The file as each side has it. Undefined if it has no markers, or they are not as git writes them. */
export function sidesOf(bytes: Buffer): [ours: Buffer, theirs: Buffer] | undefined {
  if (!bytes.includes("<<<<<<<")) return undefined;
  const [start = "", ...rest] = bytes.toString().split(MARKER);
  let [ours, theirs, markers] = [start, start, ""];
  for (let at = 0; at < rest.length; at += 2) {
    const [marker, text] = [rest[at]?.[0], rest[at + 1]];
    markers += marker;
    if (marker === "<" || marker === ">") ours += text;
    if (marker === "=" || marker === ">") theirs += text;
  }
  return IN_ORDER.test(markers) ? [Buffer.from(ours), Buffer.from(theirs)] : undefined;
}

export function factsOfBoth(ours: readonly Fact[], theirs: readonly Fact[]): Fact[] {
  const keyOf = ({ id, text }: Fact): string => JSON.stringify([id, text]);
  const known = new Set(ours.map(keyOf));
  return ours.concat(theirs.filter((fact) => !known.has(keyOf(fact))));
}

export const unresolvedConflict = (name: string): UserError =>
  new UserError({
    code: "merge_conflict",
    message: `${name} has a merge conflict, so it was not changed.`,
    next: RESOLVE_ADVICE,
  });
