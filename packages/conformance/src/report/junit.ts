import { type Html, html } from "@mcp-cards/core";
import { failsCheck, isNote, type Report, type Result } from "./report.js";
import { evidenceLines, staleNotice } from "./wording.js";

interface Case {
  group: string;
  name: string;
  ending?: "failure" | "error" | "skipped" | "system-out";
  message: string;
  details?: string;
}

function caseOf(result: Result, strict: boolean): Case {
  const { id, status, message, requires, fix, clause } = result;
  const details = [requires, ...evidenceLines(result), `Fix: ${fix}`, clause].join("\n");
  const base = { group: id.split("/")[0] ?? "", name: id, message };
  if (status === "pass" && !isNote(result)) return base;
  if (status === "skip") return { ...base, ending: "skipped" };
  if (status === "error") return { ...base, ending: result.accepted ? "skipped" : "error" };
  // JUnit has no warnings, so one that does not fail the check is a pass with output.
  return { ...base, ending: failsCheck(result, strict) ? "failure" : "system-out", details };
}

function draw({ group, name, ending, message, details }: Case): Html {
  const attribute = ending !== "system-out" && html` message="${message}"`;
  const body = ending && html`<${ending}${attribute}>${details}</${ending}>`;
  return html`    <testcase classname="conformance.${group}" name="${name}">${body}</testcase>\n`;
}

/** The report as JUnit XML, with a test case for each rule. */
export function junitReport({ target, results, summary }: Report): string {
  const cases = results.map((result) => caseOf(result, summary.strict));
  for (const id of summary.stale)
    cases.push({ group: "baseline", name: id, ending: "failure", message: staleNotice(id) });
  if (summary.reason)
    cases.push({ group: "target", name: "target", ending: "error", message: summary.reason });
  const count = (ending: Case["ending"]): number =>
    cases.filter((one) => one.ending === ending).length;
  const totals = html`tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}"`;
  const suite = html`  <testsuite name="${target}" ${totals} skipped="${count("skipped")}">\n${cases.map(draw)}  </testsuite>`;
  const xml = `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${totals}>\n${suite}\n</testsuites>\n`;
  // The two characters that are visible, and that XML still forbids.
  return xml.replace(/[\ufffe\uffff]/g, "\ufffd");
}
