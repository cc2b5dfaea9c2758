// What was checked is quoted in code spans: escaping alone would still let a forge link a URL or
// notify an @name.
import { codeSpan } from "@mcp-cards/core";
import type { Report } from "./report.js";
import {
  evidenceLines,
  type Problem,
  problemsOf,
  staleNotice,
  subjectsOf,
  tally,
  verdictOf,
} from "./wording.js";

const HEADINGS = { fail: "Failure", warn: "Warning", error: "Not checked", pass: "Note", skip: "" };

function problem(result: Problem, maxFindings: number): string[] {
  const { status, id, level, accepted, requires, clause, fix } = result;
  const evidence = result.evidence.slice(0, maxFindings);
  const omitted = (result.omitted ?? 0) + result.evidence.length - evidence.length;
  return [
    `## ${HEADINGS[status]}: \`${id}\` (${level}${accepted ? ", accepted by the baseline" : ""})`,
    `${requires} (${clause})`,
    evidenceLines({ ...result, evidence, omitted })
      .map((line) => `- ${codeSpan(line)}`)
      .join("\n"),
    result.alike.length > 0 ? `Likewise: ${result.alike.join(", ")}.` : "",
    status === "error" ? "" : `**Fix:** ${fix}`,
  ];
}

/** The report for a pull request, a job summary or a model. */
export function markdownReport(report: Report, maxFindings = Number.POSITIVE_INFINITY): string {
  const { summary } = report;
  const blocks = [
    `# Conformance of ${codeSpan(report.target)}`,
    `**${verdictOf(summary)}:** ${tally(summary)}.`,
    summary.reason && codeSpan(summary.reason),
    subjectsOf(report)
      .map(([label, value]) => `- ${label}: ${codeSpan(value)}`)
      .join("\n"),
    ...summary.stale.map(staleNotice),
    ...problemsOf(report).flatMap((result) => problem(result, maxFindings)),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
