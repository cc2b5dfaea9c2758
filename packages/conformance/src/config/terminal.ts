import { counted } from "@mcp-cards/core";
import { addProblems, type TerminalOptions, TerminalWriter } from "../report/terminal.js";
import { problemsOf } from "../report/wording.js";
import type { ConfigReport, EntryReport } from "./check.js";

const LOOKS = {
  passed: ["pass", "passed"],
  failed: ["fail", "failed"],
  unchecked: ["error", "not fully checked"],
  unloaded: ["skip", "not loaded by the host"],
} as const;

function addEntry(page: TerminalWriter, entry: EntryReport, verbose?: boolean): void {
  const { name, scope, file, report } = entry;
  const reason = entry.reason ?? report?.summary.reason;
  // The notes on the specification are for a server's author.
  const results = (report?.results ?? []).filter(
    ({ id, status }) => verbose || status !== "pass" || id.startsWith("host/"),
  );
  const shown = report && { ...report, results };
  if (!reason && shown && problemsOf(shown).length === 0) return;
  page.gap();
  page.lines.push(`${page.paint("bold", name)}  ${page.paint("dim", `${scope}, ${file}`)}`);
  if (reason) page.beside("  ", reason);
  if (shown) addProblems(page, shown, verbose);
}

/** Each entry's findings, then a line for each entry, what they do together, and the verdict. */
export function terminalConfigReport(
  title: string,
  { entries, together, outcome }: ConfigReport,
  options: TerminalOptions,
): string {
  const page = new TerminalWriter(options);
  page.lines.push(`${page.paint("bold", "Servers of")} ${title}`);
  for (const entry of entries) addEntry(page, entry, options.verbose);
  page.gap();
  const width = Math.max(0, ...entries.map(({ name }) => name.length)) + 2;
  for (const { name, tools, outcome } of entries) {
    const [status, words] = LOOKS[outcome];
    const count = tools === undefined ? "" : `, ${counted(tools, "tool")}`;
    page.lines.push(`  ${page.mark(status)} ${name.padEnd(width)}${words}${count}`);
  }
  page.gap();
  for (const { status, message } of together)
    page.beside(status === "fail" ? "  ✗ " : "  ! ", message);
  page.gap();
  const checked = entries.filter(({ tools }) => tools !== undefined).length;
  const verdict = { passed: "Passed", failed: "Failed", unchecked: "Incomplete" }[outcome];
  const tally = `${checked} of ${counted(entries.length, "server")} listed their tools`;
  page.lines.push(`${page.paint("bold", `${verdict}:`)} ${tally}.`);
  return `${page.lines.join("\n")}\n`;
}
