import { junitReport } from "./junit.js";
import { markdownReport } from "./markdown.js";
import type { Report } from "./report.js";
import { type TerminalOptions, terminalReport } from "./terminal.js";

export const FORMATS = ["text", "json", "markdown", "junit"] as const;
export type Format = (typeof FORMATS)[number];

/** `options` apply to the text format. */
export function formatReport(
  report: Report,
  format: Format = "text",
  options?: TerminalOptions,
): string {
  if (format === "json") return `${JSON.stringify(report, null, 2)}\n`;
  if (format === "markdown") return markdownReport(report);
  return format === "junit" ? junitReport(report) : terminalReport(report, options);
}
