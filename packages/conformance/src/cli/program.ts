import { counted, UsageError, UserError } from "@mcp-cards/core";
import {
  createProgram,
  InvalidArgumentError,
  listSettings,
  Option,
  repeatable,
  runProgram,
} from "@mcp-cards/core/cli";
import { KINDS } from "../evidence/evidence.js";
import { HOST_PROFILES } from "../hosts/profiles.js";
import { LIMITS } from "../limits.js";
import { manifest } from "../manifest.js";
import { FORMATS, type Format, formatReport } from "../report/formats.js";
import { withBaseline } from "../report/judge.js";
import { type TerminalOptions, terminalRules } from "../report/terminal.js";
import { rulesMatching } from "../rules/all.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { readBaseline, updateBaseline } from "./baseline.js";
import type { ConfigFlags } from "./config.js";
import { whileShowingProgress } from "./progress.js";
import { readSnapshot, writeSnapshot } from "./snapshot-file.js";
import { checkTarget, type TargetFlags, wrongUsage } from "./target.js";

interface CheckFlags extends TargetFlags {
  format: Format;
  strict?: boolean;
  verbose?: boolean;
  baseline?: string;
  updateBaseline?: boolean;
  updateSnapshot?: boolean;
  timeout: number;
}

const EXIT_STATUS = { passed: 0, failed: 1, unchecked: 2 };
const MAX_TIMEOUT = 3600;

const EXAMPLES = `
Examples:
  conformance check http://localhost:3000/mcp
  conformance check server-card.json
  conformance check -- node server.js
  conformance check --host all -- node server.js
  conformance config claude-code

Exit status: 0 passed, 1 failed, 2 could not check.`;

function seconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= MAX_TIMEOUT) return Number(text);
  throw new InvalidArgumentError(`Give a number of seconds, above 0 and up to ${MAX_TIMEOUT}.`);
}

const timeoutOption = (): Option =>
  new Option("--timeout <seconds>", "how long to wait for one answer")
    .argParser(seconds)
    .default(LIMITS.timeoutMs / 1000);

function terminal(): TerminalOptions {
  const { stdout, env } = process;
  const forced = env.FORCE_COLOR ? !/^(?:0|false)$/.test(env.FORCE_COLOR) : undefined;
  const color = !env.NO_COLOR && (forced ?? (stdout.isTTY && stdout.hasColors()));
  return { color, width: stdout.columns || undefined };
}

function acceptedIds({ baseline, updateBaseline: updating }: CheckFlags): string[] {
  if (baseline === undefined) {
    if (updating)
      throw wrongUsage("--update-baseline has no file to write.", "Add --baseline FILE.");
    return [];
  }
  const file = readBaseline(baseline);
  if (!file && !updating)
    throw wrongUsage(`There is no baseline ${baseline}.`, "Add --update-baseline to create it.");
  return file?.accepted.map(({ id }) => id) ?? [];
}

function snapshotToCompare({ snapshot, updateSnapshot }: CheckFlags): Snapshot | undefined {
  if (snapshot === undefined) {
    if (updateSnapshot)
      throw wrongUsage("--update-snapshot has no file to write.", "Add --snapshot FILE.");
    return undefined;
  }
  const saved = readSnapshot(snapshot);
  if (!saved && !updateSnapshot)
    throw wrongUsage(`There is no snapshot ${snapshot}.`, "Add --update-snapshot to create it.");
  return updateSnapshot ? undefined : saved;
}

const hostIds = ({ host = [] }: CheckFlags): string[] =>
  host.flatMap((ids) => (ids === "all" ? HOST_PROFILES.map(({ id }) => id) : ids.split(",")));

async function check(words: string[], command: string[], flags: CheckFlags): Promise<void> {
  const taken: Snapshot[] = [];
  const options = {
    accept: acceptedIds(flags),
    snapshot: snapshotToCompare(flags),
    onSnapshot: (snapshot: Snapshot) => taken.push(snapshot),
    hosts: hostIds(flags),
    strict: flags.strict,
    timeoutMs: flags.timeout * 1000,
  };
  let report = await whileShowingProgress((onProgress) =>
    checkTarget(words, command, flags, { ...options, onProgress }),
  );
  if (flags.baseline && flags.updateBaseline && !report.summary.reason) {
    await updateBaseline(flags.baseline, report);
    report = withBaseline(report, acceptedIds(flags));
  }
  process.stdout.write(
    formatReport(report, flags.format, { ...terminal(), verbose: flags.verbose }),
  );
  process.exitCode = EXIT_STATUS[report.summary.outcome];
  if (!flags.snapshot || !flags.updateSnapshot) return;
  const [snapshot] = taken;
  if (!snapshot)
    throw wrongUsage("No snapshot was saved, as the tools could not be listed.", "See the report.");
  await writeSnapshot(flags.snapshot, snapshot);
  process.stderr.write(`Saved ${counted(snapshot.tools.length, "tool")} in ${flags.snapshot}.\n`);
}

// Status 1 is kept for a target that was judged and failed.
function asUsageError(error: unknown): never {
  throw error instanceof UserError ? new UsageError(error.toJSON()) : error;
}

export async function runCommandLine(args: string[]): Promise<void> {
  const split = args.includes("--") && args[0] === "check" ? args.indexOf("--") : args.length;
  const program = createProgram(
    manifest.name,
    `${manifest.description}\nWith no arguments, it is an MCP server on stdio.`,
    manifest.version,
  ).addHelpText("after", EXAMPLES);
  listSettings(program, manifest.settings);
  // A --header that is mistyped, or taken for another flag's value, would be repeated with its token.
  program.configureOutput({
    outputError: (text, write) =>
      write(text.replace(/((?:unknown option|argument) '(?:--[\w-]*|-\w)).*'/s, "$1'")),
  });
  program
    .command("check")
    .description("check a server or a discovery document")
    .usage("[options] URL | FILE | -- COMMAND...")
    .argument("[target...]", "an MCP endpoint, a site, a hosted document, a file, or - for stdin")
    .addOption(
      new Option("-f, --format <format>", "the report's format").choices(FORMATS).default("text"),
    )
    .option("--strict", "fail on warnings, and on rules that could not be checked")
    .option("-v, --verbose", "list every rule and every finding")
    .option(
      "-H, --header <header>",
      '"Name: value" for the URL\'s own origin; repeatable',
      repeatable,
    )
    .option("--token-env <variable>", "the variable that holds a bearer token for the URL")
    .option(
      "--call <tool>",
      "call NAME or NAME=JSON once and check its result; repeatable",
      repeatable,
    )
    .addOption(new Option("--kind <kind>", "what the document is").choices(KINDS))
    .option("--follow-links", "fetch links to public hosts (the default for a URL)")
    .option("--no-follow-links", "reach no other origin (the default for a file)")
    .option("--baseline <file>", "a JSON file of accepted findings")
    .option("--update-baseline", "accept what is found now, and write the baseline")
    .option(
      "--host <host>",
      `say what a host does to the server: ${HOST_PROFILES.map(({ id }) => id).join(", ")} or all; repeatable`,
      repeatable,
    )
    .option("--snapshot <file>", "compare the server's tools with a saved snapshot")
    .option("--update-snapshot", "save the tools as they are now, in place of comparing")
    .addOption(timeoutOption())
    .addHelpText("after", EXAMPLES)
    .action((words: string[], flags: CheckFlags) =>
      check(words, args.slice(split + 1), flags).catch(asUsageError),
    );
  program
    .command("config")
    .description("check every server that a host would load in this folder")
    .argument("<host>", "such as claude-code, codex, cursor, gemini-cli, opencode or vscode")
    .addOption(
      new Option("-f, --format <format>", "the report's format")
        .choices(["text", "json"])
        .default("text"),
    )
    .option("--trust-project", "start the servers in the project's own files without asking")
    .option("--strict", "fail on warnings, and on rules that could not be checked")
    .option("-v, --verbose", "list every finding")
    .addOption(timeoutOption())
    .action(async (host: string, flags: ConfigFlags) => {
      const { runConfig } = await import("./config.js");
      process.exitCode = EXIT_STATUS[await runConfig(host, flags, terminal()).catch(asUsageError)];
    });
  program
    .command("rules")
    .description("explain the rules")
    .argument("[id]", "a rule's id or its start, such as card/")
    .addOption(
      new Option("-f, --format <format>", "the list's format")
        .choices(["text", "json"])
        .default("text"),
    )
    .action((id: string | undefined, { format }: { format: string }) => {
      const rules = rulesMatching(id);
      process.stdout.write(
        format === "json"
          ? `${JSON.stringify(rules, null, 2)}\n`
          : terminalRules(rules, terminal()),
      );
    });
  await runProgram(program, args.slice(0, split));
}
