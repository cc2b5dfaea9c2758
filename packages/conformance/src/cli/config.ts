// `conformance config`, apart from the other commands because it loads the hosts' file parsers.
import { createInterface } from "node:readline/promises";
import { revealInvisible, UsageError } from "@mcp-cards/core";
import { checkConfig } from "../config/check.js";
import { type Configured, hostNamed } from "../config/entries.js";
import { terminalConfigReport } from "../config/terminal.js";
import type { Summary } from "../report/report.js";
import type { TerminalOptions } from "../report/terminal.js";
import { whileShowingProgress } from "./progress.js";

export interface ConfigFlags {
  format: "text" | "json";
  strict?: boolean;
  verbose?: boolean;
  trustProject?: boolean;
  timeout: number;
}

/** Shows all of the entry, since a variable or a folder can change what a command runs. */
async function ask({
  entry: { name, ...launch },
  config,
  cwd,
  envFile,
}: Configured): Promise<boolean | undefined> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return undefined;
  const details = JSON.stringify({ ...launch, cwd, envFile }, null, 2);
  const heading = `${JSON.stringify(config.file.path)} came with the project, and names ${JSON.stringify(name)}:`;
  process.stderr.write(`${revealInvisible(`${heading}\n${details}`)}\n`);
  const question =
    "url" in launch ? "Contact it, with your variables filled in?" : "Run it, with your rights?";
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on("SIGINT", () => process.exit(130));
  const ended = new Promise<string>((resolve) => terminal.on("close", () => resolve("")));
  const answer = await Promise.race([terminal.question(`${question} [y/N] `), ended]).catch(
    () => "",
  );
  terminal.close();
  return /^y(?:es)?$/i.test(answer.trim());
}

export async function runConfig(
  id: string,
  { format, strict, verbose, trustProject, timeout }: ConfigFlags,
  terminal: TerminalOptions,
): Promise<Summary["outcome"]> {
  const [host, folder] = [hostNamed(id), process.cwd()];
  const report = await whileShowingProgress((onProgress) =>
    checkConfig(host, folder, {
      strict,
      timeoutMs: timeout * 1000,
      onProgress,
      consents: async (entry) => trustProject || ask(entry),
    }),
  );
  if (report.entries.length === 0) {
    const paths = new Set(host.configsAt(folder).map(({ file }) => file.path));
    const message = `${host.title} has no servers in ${[...paths].join(" or ")}.`;
    const next = "Run this in the project's folder, or name another host.";
    throw new UsageError({ code: "no_servers", message, next });
  }
  process.stdout.write(
    format === "json"
      ? `${JSON.stringify(report, null, 2)}\n`
      : terminalConfigReport(host.title, report, { ...terminal, verbose }),
  );
  return report.outcome;
}
