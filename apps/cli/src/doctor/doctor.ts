import { counted } from "@mcp-cards/core";
import { hideTokens } from "@mcp-cards/mailbox-protocol";
import { headingOf, NONE_INSTALLED, type PlaceFlags, readConfigs } from "../configured.js";
import { say } from "../output.js";
import { examine } from "./examine.js";
import { type Examination, fault, hasFault } from "./findings.js";

export interface DoctorFlags extends PlaceFlags {
  json?: boolean;
  timeout: number;
}

export async function doctor(flags: DoctorFlags): Promise<void> {
  const print = flags.json ? (): void => {} : say;
  const all: (Examination & { host: string; scope: string; file: string })[] = [];
  for (const reading of readConfigs(flags)) {
    const { host, scope, file, entries, error } = reading;
    const report = (found: Examination): void => {
      all.push({ host: host.id, scope, file: file.path, ...found });
      for (const line of linesOf(found)) print(line);
    };
    if (error || entries.length > 0) print(headingOf(reading));
    if (error) report({ name: "(the file)", problems: [fault(error.message, error.next)] });
    // One at a time, so that each start time is its own.
    for (const ours of entries) report(await examine(reading, ours, flags.timeout * 1000));
  }

  const failed = all.filter(hasFault).length;
  if (flags.json) console.log(hideTokens(JSON.stringify(all, null, 2)));
  const off = all.filter(({ disabled }) => disabled).length;
  const notRun = all.filter((one) => one.notRun).length;
  const passed = all.length - failed - off - notRun;
  const tally = [
    `${passed} of ${all.length} passed`,
    ...(off ? [`${off} switched off`] : []),
    ...(notRun ? [`${notRun} not run`] : []),
  ];
  print(all.length === 0 ? NONE_INSTALLED : `\n${tally.join(", ")}.`);
  if (failed > 0 || all.length === 0 || (notRun > 0 && passed === 0)) process.exitCode = 1;
}

function verdictOf(found: Examination): string {
  if (hasFault(found)) return "FAIL";
  if (found.disabled || found.notRun) return "skip";
  return found.problems.length > 0 ? "warn" : "ok";
}

function linesOf(found: Examination): string[] {
  const { name, startMs, tools, project, relay, briefing, leftOut, problems } = found;
  const count = tools && counted(tools.length, "tool");
  const details = [
    ...(tools ? [`tools: ${tools.join(", ")}`] : []),
    ...(project ? [`project: ${project.path} (${project.from})`] : []),
    ...(relay?.reachable ? [`relay: reachable. ${relay.inbox}`] : []),
    ...(briefing ? [`briefing: ${briefing}`] : []),
    ...(leftOut ? [`started without: ${leftOut.join(", ")}`] : []),
    ...problems.flatMap(({ level, message, fix }) => [`${level}: ${message}`, `fix: ${fix}`]),
  ];
  return [
    `  ${verdictOf(found).padEnd(4)}  ${name}${count ? `: started in ${startMs} ms, ${count}` : ""}`,
    ...details.map((line) => `        ${line}`),
  ];
}
