import { styleText } from "node:util";
import { NOT_FOLLOWED } from "../evidence/evidence.js";
import { SECTIONS } from "../rules/all.js";
import type { Rule } from "../rules/toolkit/rule.js";
import type { Finding, Report, Result, Status } from "./report.js";
import { type Problem, problemsOf, staleNotice, subjectsOf, tally, verdictOf } from "./wording.js";

export interface TerminalOptions {
  color?: boolean;
  width?: number;
  /** Lists every rule and every finding. */
  verbose?: boolean;
}

type Style = Parameters<typeof styleText>[0];

const LOOKS: Record<Status, { mark: string; style: Style; count: string }> = {
  fail: { mark: "✗", style: "red", count: "failed" },
  warn: { mark: "!", style: "yellow", count: "warned" },
  error: { mark: "?", style: "magenta", count: "not checked" },
  pass: { mark: "✓", style: "green", count: "passed" },
  skip: { mark: "-", style: "dim", count: "skipped" },
};
const FINDINGS_SHOWN = 4;
const MAX_WIDTH = 100;

export class TerminalWriter {
  readonly lines: string[] = [];

  constructor(private readonly options: TerminalOptions) {}

  paint(style: Style, text: string): string {
    return this.options.color ? styleText(style, text, { validateStream: false }) : text;
  }

  mark(status: Status): string {
    return this.paint(LOOKS[status].style, LOOKS[status].mark);
  }

  gap(): void {
    if (this.lines.at(-1)) this.lines.push("");
  }

  /** Wraps `text` beside a dim label. `look` styles each line once it has been measured. */
  beside(label: string, text: string, look = (line: string): string => line): void {
    const room = Math.max(
      30,
      Math.min(this.options.width ?? MAX_WIDTH, MAX_WIDTH) - label.length - 1,
    );
    const wrapped: string[] = [];
    for (const word of text.split(" ")) {
      const last = wrapped.at(-1);
      if (last !== undefined && last.length + 1 + word.length <= room)
        wrapped[wrapped.length - 1] = `${last} ${word}`;
      else wrapped.push(word);
    }
    for (const [index, line] of wrapped.entries()) {
      const lead =
        index === 0 && label.trim() ? this.paint("dim", label) : " ".repeat(label.length);
      this.lines.push(lead + look(line));
    }
  }

  /** Our own sentences, whose code spans are coloured in place of their backticks. */
  prose(label: string, text: string): void {
    let inCode = false;
    const look = (line: string): string =>
      line
        .split("`")
        .map((part, index) => {
          if (index > 0) inCode = !inCode;
          return inCode ? this.paint("cyan", part) : part;
        })
        .join("");
    this.beside(label, text, this.options.color ? look : undefined);
  }
}

const levelOf = ({ level, heuristic }: Rule): string => (heuristic ? `${level}, heuristic` : level);

function addFindings(page: TerminalWriter, report: Report, result: Result, verbose = false): void {
  // These were asked for by a flag, and each finding is a different matter.
  const whole = verbose || /^(?:host|snapshot)\//.test(result.id);
  const shown = whole ? result.evidence : result.evidence.slice(0, FINDINGS_SHOWN);
  // With only one document or one era, the place is left out.
  const isObvious = (where: string): boolean =>
    where === report.target || (where.endsWith(" era") && report.server?.eras.length === 1);
  const placeOf = (finding?: Finding): string | undefined =>
    finding?.where && !isObvious(finding.where) ? finding.where : undefined;
  for (const [index, finding] of shown.entries()) {
    const place = placeOf(finding);
    const inEra = place !== undefined && /^\w+ eras?$/.test(place);
    const label = (index === 0 ? "    Seen" : "").padEnd(10) + (shown.length > 1 ? "· " : "");
    page.beside(label, inEra ? finding.message.replace(/\.$/, ` (${place}).`) : finding.message);
    if (place && !inEra && place !== placeOf(shown[index + 1]))
      page.beside("          ", `in ${place}`, (line) => page.paint("dim", line));
  }
  const more = result.evidence.length - shown.length + (result.omitted ?? 0);
  if (more > 0)
    page.beside("          ", `and ${more} more${whole ? "" : " (--verbose)"}`, (line) =>
      page.paint("dim", line),
    );
}

function addProblem(
  page: TerminalWriter,
  report: Report,
  result: Problem,
  verbose?: boolean,
): void {
  if (result.status === "pass") {
    page.gap();
    page.lines.push(`  ${page.paint("cyan", "i")} ${result.id}  ${page.paint("dim", "note")}`);
    addFindings(page, report, result, verbose);
    return;
  }
  const details = `${levelOf(result)}${result.status === "error" ? ", not checked" : ""}`;
  page.gap();
  page.lines.push(
    `  ${page.mark(result.status)} ${page.paint("bold", result.id)}  ${page.paint("dim", details)}`,
  );
  page.prose("    ", result.requires);
  addFindings(page, report, result, verbose);
  if (result.alike.length > 0) page.beside("    Also  ", result.alike.join(", "));
  if (result.status === "error") return;
  page.prose("    Fix   ", result.fix);
  page.beside("    Spec  ", result.clause, (line) => page.paint("dim", line));
}

export function addProblems(page: TerminalWriter, report: Report, verbose?: boolean): void {
  for (const result of problemsOf(report))
    if (!result.accepted || verbose) addProblem(page, report, result, verbose);
}

function addSections(page: TerminalWriter, { results }: Report, verbose?: boolean): void {
  const width = Math.max(...SECTIONS.map(({ title }) => title.length)) + 2;
  for (const { title, rules } of SECTIONS) {
    const own = results.filter((result) => rules.some(({ id }) => id === result.id));
    const counts = (["pass", "fail", "warn", "error"] as const).flatMap((status) => {
      const { length } = own.filter((result) => result.status === status);
      const text = `${length} ${LOOKS[status].count}`;
      return length === 0 ? [] : status === "pass" ? text : page.paint(LOOKS[status].style, text);
    });
    if (counts.length === 0 && !verbose) continue;
    const worst = (["fail", "warn", "error", "pass"] as const).find((status) =>
      own.some((result) => result.status === status && !result.accepted),
    );
    page.lines.push(
      `  ${page.mark(worst ?? "skip")} ${title.padEnd(width)}${counts.join(", ")}`.trimEnd(),
    );
    if (!verbose) continue;
    for (const { status, id, message } of own)
      page.lines.push(`      ${page.mark(status)} ${id.padEnd(28)}${page.paint("dim", message)}`);
    page.gap();
  }
}

/** Notes on what was skipped, which a reader might assume was checked. */
function caveatsOf({ results, server, summary }: Report): string[] {
  if (summary.outcome === "unchecked" && summary.reason) return [];
  const skipped = (id: string): string | undefined =>
    results.find((result) => result.id === id && result.status === "skip")?.message;
  const unfollowed = results.some(({ message }) => message === NOT_FOLLOWED);
  return [
    server?.transport === "http" && skipped("card/json"),
    server?.transport === "http" && skipped("catalog/json"),
    unfollowed && `${NOT_FOLLOWED} Add --follow-links to check them.`,
    ...results.map(({ id, accepted }) => accepted && `${id} is accepted by the baseline.`),
  ].filter((remark) => typeof remark === "string");
}

/** The report for a person to read. The verdict comes last, so it stays on screen. */
export function terminalReport(report: Report, options: TerminalOptions = {}): string {
  const page = new TerminalWriter(options);
  const { summary } = report;
  page.lines.push(`${page.paint("bold", "Conformance of")} ${report.target}`, "");
  const subjects = subjectsOf(report);
  const width = Math.max(0, ...subjects.map(([label]) => label.length)) + 2;
  for (const [label, value] of subjects) page.beside(`  ${label.padEnd(width)}`, value);
  addProblems(page, report, options.verbose);
  for (const id of summary.stale) {
    page.gap();
    page.lines.push(`  ${page.mark("fail")} ${page.paint("bold", "Stale baseline")}`);
    page.prose("    ", staleNotice(id));
  }
  page.gap();
  if (summary.pass + summary.fail + summary.warn > 0 || options.verbose)
    addSections(page, report, options.verbose);
  page.gap();
  for (const remark of caveatsOf(report))
    page.beside("  · ", remark, (line) => page.paint("dim", line));
  if (summary.reason) page.beside("  ", summary.reason);
  page.gap();
  const verdict = verdictOf(summary);
  const style = summary.outcome === "failed" ? "red" : verdict === "Passed" ? "green" : "magenta";
  page.lines.push(`${page.paint("bold", page.paint(style, `${verdict}:`))} ${tally(summary)}.`);
  return `${page.lines.join("\n")}\n`;
}

/** Rules in full, as `conformance rules` prints them. */
export function terminalRules(rules: readonly Rule[], options: TerminalOptions = {}): string {
  const page = new TerminalWriter(options);
  for (const rule of rules) {
    page.gap();
    page.lines.push(`${page.paint("bold", rule.id)}  ${page.paint("dim", levelOf(rule))}`);
    page.prose("  ", rule.requires);
    page.prose("  Fix   ", rule.fix);
    page.beside("  Spec  ", rule.clause, (line) => page.paint("dim", line));
  }
  return `${page.lines.join("\n")}\n`;
}
