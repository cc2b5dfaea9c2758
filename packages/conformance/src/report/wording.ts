// Phrases that the report's formats share.
import { counted } from "@mcp-cards/core";
import { KIND_NAMES } from "../evidence/kinds.js";
import { isNote, type Report, type Result, type Summary } from "./report.js";

export function verdictOf({ outcome, reason, strict }: Summary): string {
  if (outcome === "unchecked") return reason ? "Could not check" : "Incomplete";
  if (outcome === "failed") return strict ? "Failed (strict)" : "Failed";
  return "Passed";
}

export function tally({ fail, warn, error, pass, skip, accepted, stale }: Summary): string {
  return [
    fail > 0 && counted(fail, "failure"),
    warn > 0 && counted(warn, "warning"),
    error > 0 && `${error} not checked`,
    accepted > 0 && `${accepted} of them accepted`,
    stale.length > 0 && `${stale.length} stale in the baseline`,
    `${pass} passed`,
    `${skip} not applicable`,
  ]
    .filter(Boolean)
    .join(", ");
}

const MAX_DOCUMENTS_NAMED = 6;

/** What the check found to judge, as labels and values. */
export function subjectsOf({ server, documents }: Report): [string, string][] {
  const rows = documents
    .slice(0, MAX_DOCUMENTS_NAMED)
    .map(({ kind, where, level }): [string, string] => [
      KIND_NAMES[kind],
      level ? `${where} (level ${level})` : where,
    ]);
  if (documents.length > rows.length)
    rows.push(["Others", counted(documents.length - rows.length, "more document")]);
  if (!server?.eras.length) return rows;
  const name = [server.name ?? "unnamed", server.version].filter(Boolean).join(" ");
  const eras = server.eras.length > 1 ? "both eras" : `${server.eras[0]} era only`;
  return [["Server", `${name}, ${eras}, on ${server.url ?? "stdio"}`], ...rows];
}

export interface Problem extends Result {
  /** Other rules that could not be checked for the same reason. */
  alike: string[];
}

/** The results that need reading, worst first and notes last. Those that only repeat the summary's reason are left out. */
export function problemsOf({ results, summary }: Report): Problem[] {
  const problems: Problem[] = [];
  for (const status of ["fail", "warn", "error"]) {
    for (const result of results) {
      if (result.status !== status || result.message === summary.reason) continue;
      const twin = problems.find((one) => one.status === "error" && one.message === result.message);
      if (twin) twin.alike.push(result.id);
      else problems.push({ ...result, alike: [] });
    }
  }
  return [...problems, ...results.filter(isNote).map((result) => ({ ...result, alike: [] }))];
}

export const staleNotice = (id: string): string =>
  `The baseline accepts \`${id}\`, which no longer has a finding. Remove it from the baseline.`;

/** The findings as plain lines. */
export const evidenceLines = ({ evidence, omitted }: Result): string[] => [
  ...evidence.map(({ message, where }) => (where ? `${message} (${where})` : message)),
  ...(omitted ? [`And ${omitted} more.`] : []),
];
