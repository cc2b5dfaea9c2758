import { counted } from "@mcp-cards/core";
import { hideTokens } from "@mcp-cards/mailbox-protocol";
import { headingOf, NONE_INSTALLED, readConfigs, type TargetFlags } from "../host-configs.js";
import { say } from "../output.js";
import { checkEntry } from "./check-entry.js";
import { type EntryReport, fault, hasFault } from "./findings.js";

export interface DoctorFlags extends TargetFlags {
  json?: boolean;
  timeout: number;
}

export async function doctor(flags: DoctorFlags): Promise<void> {
  const print = flags.json ? (): void => {} : say;
  const all: (EntryReport & { host: string; scope: string; file: string })[] = [];
  for (const config of readConfigs(flags)) {
    const { host, scope, file, entries, error } = config;
    const report = (found: EntryReport): void => {
      all.push({ host: host.id, scope, file: file.path, ...found });
      for (const line of linesOf(found)) print(line);
    };
    if (error || entries.length > 0) print(headingOf(config));
    if (error) report({ name: "(the file)", problems: [fault(error.message, error.next)] });
    // One at a time, so that each start time is its own.
    for (const ours of entries) report(await checkEntry(config, ours, flags.timeout * 1000));
  }

  const failed = all.filter(hasFault).length;
  if (flags.json) console.log(hideTokens(JSON.stringify(all, null, 2)));
  const off = all.filter(({ disabled }) => disabled).length;
  const notRun = all.filter((one) => one.notRun).length;
  const passed = all.length - failed - off - notRun;
  const tally = [
    `${passed} of ${all.length} passed`,
    off && `${off} switched off`,
    notRun && `${notRun} not run`,
  ];
  print(all.length === 0 ? NONE_INSTALLED : `\n${tally.filter(Boolean).join(", ")}.`);
  if (failed > 0 || all.length === 0 || (notRun > 0 && passed === 0)) process.exitCode = 1;
}

function verdictOf(found: EntryReport): string {
  if (hasFault(found)) return "FAIL";
  if (found.disabled || found.notRun) return "skip";
  return found.problems.length > 0 ? "warn" : "ok";
}

function linesOf(found: EntryReport): string[] {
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
