import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { cutText, errorCode, UserError } from "@mcp-cards/core";
import { isInside, readText, realPathOf } from "@mcp-cards/core/files";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { type Session, withSession } from "../client.js";
import { flagsOf, type OurEntry, type Reading } from "../configured.js";
import { ROOT_VARIABLE } from "../install/entries.js";
import { isTemporary } from "../install/lasting.js";
import { SECRET_NAME } from "../output.js";
import { LAUNCHER } from "../servers.js";
import { type Launch, launchOf } from "./launch.js";

export interface Problem {
  /** Only a fault fails the check. */
  level: "fault" | "warning";
  message: string;
  fix: string;
}

export interface Examination {
  name: string;
  /** It is switched off in the host, and was not launched. */
  disabled?: true;
  /** From launch to the tool list. */
  startMs?: number;
  tools?: string[];
  project?: { path: string; from: string };
  relay?: { reachable: boolean; inbox?: string };
  problems: Problem[];
}

const MAX_LOG = 600;
const fault = (message: string, fix: string): Problem => ({ level: "fault", message, fix });
const warning = (message: string, fix: string): Problem => ({ level: "warning", message, fix });

/** Launches one entry, and asks it only what changes nothing. */
export async function examine(
  place: Reading,
  ours: OurEntry,
  timeoutMs: number,
): Promise<Examination> {
  const { entry, servers } = ours;
  const launch = launchOf(place, entry);
  const together = entry.name === LAUNCHER ? " --together" : "";
  const command = `mcp-cards install ${servers.join(" ")}${together} ${flagsOf(place)}`;
  const isRenamed = !together && entry.name !== servers.join();
  const reinstall = `${isRenamed ? "Delete this entry, and run" : "Run"}: ${command}`;
  const found: Examination = {
    name: entry.name,
    ...(ours.disabled && { disabled: true }),
    problems: faultsOnPaper(place, ours, launch, reinstall),
  };
  if (ours.disabled || found.problems.some(({ level }) => level === "fault")) return found;

  const transport = new StdioClientTransport({ ...launch, stderr: "pipe" });
  let log = "";
  transport.stderr?.on("data", (chunk) => {
    log = (log + chunk).slice(0, 100 * MAX_LOG);
  });
  const root = place.host.sendsRoots ? process.cwd() : undefined;
  const launched = performance.now();
  try {
    await withSession(transport, { root, timeoutMs }, async (session) => {
      const { tools } = await session.client.listTools(undefined, { timeout: timeoutMs });
      found.startMs = Math.round(performance.now() - launched);
      found.tools = tools.map(({ name }) => name);
      if (servers.includes("context-card")) await askProject(session, found, place, command);
      if (servers.includes("agent-card")) await askRelay(session, found);
    });
  } catch (error) {
    const message = whyNotStarted(error, launch, timeoutMs) + quoteLog(log, launch);
    found.problems.push(
      fault(message, `Correct any setting named above. If there is none: ${reinstall}`),
    );
  }
  return found;
}

function faultsOnPaper(
  place: Reading,
  ours: OurEntry,
  launch: Launch,
  reinstall: string,
): Problem[] {
  const { entry, script, servers, disabled } = ours;
  const paths = [
    ...(isAbsolute(launch.command) ? [launch.command] : []),
    ...(script ? [resolve(launch.cwd, launch.args[entry.args.indexOf(script)] ?? script)] : []),
  ];
  const problems = paths.flatMap((path) => {
    if (!existsSync(path)) return [fault(`${path} does not exist any more.`, reinstall)];
    return isTemporary(path) ? [warning(`${path} is in a temporary cache.`, reinstall)] : [];
  });
  if (place.host.plainJson && !isPlainJson(place.file.path)) {
    const message = `${place.host.title} expects plain JSON, and may load nothing from this file.`;
    problems.push(warning(message, "Take the comments and trailing commas out of it."));
  }
  if (disabled) {
    problems.push(warning("It is switched off, so it was not launched.", "Enable it in the host."));
  }
  const twin = place.entries.find(
    (other) =>
      other !== ours && !other.disabled && other.servers.some((one) => servers.includes(one)),
  );
  if (twin && !disabled) {
    problems.push(warning(`${twin.entry.name} offers the same tools.`, "Delete one of the two."));
  }
  return problems;
}

function isPlainJson(path: string): boolean {
  try {
    JSON.parse(readText(path, { maxBytes: Number.POSITIVE_INFINITY })?.text ?? "");
    return true;
  } catch {
    return false;
  }
}

function whyNotStarted(error: unknown, { command, env }: Launch, timeoutMs: number): string {
  if (errorCode(error) === "ENOENT") return `${command} is not on the host's PATH (${env.PATH}).`;
  if (errorCode(error) === "EACCES") return `${command} may not be run.`;
  return /timed out/i.test(String(error))
    ? `It did not answer on stdio within ${timeoutMs / 1000} s.`
    : "It stopped before it had answered.";
}

function quoteLog(log: string, { env }: Launch): string {
  const secrets = Object.entries(env).filter(
    ([name, { length }]) => length > 5 && SECRET_NAME.test(name),
  );
  const clean = secrets.reduce((text, [, secret]) => text.replaceAll(secret, "…"), log);
  // In a crash, Node prints a line of source before the error.
  const said = /^\w*Error\b.*/m.exec(clean)?.[0] ?? clean.replace(/\s+/g, " ").trim();
  return said && ` It said: ${cutText(said, MAX_LOG)}`;
}

async function askProject(
  { call }: Session,
  found: Examination,
  place: Reading,
  command: string,
): Promise<void> {
  const pin = `Run: ${command} --env ${ROOT_VARIABLE}=FOLDER`;
  try {
    const reply = await call("list_context_sources");
    // With no project, the reply is a sentence that says so.
    if (!reply.startsWith("{")) return void found.problems.push(warning(reply, pin));
    const { project, context, memory } = JSON.parse(reply);
    found.project = project;
    for (const { error } of [context, memory]) {
      if (error)
        found.problems.push(fault(error, "Correct that file. Nothing overwrites it meanwhile."));
    }
    if (place.scope === "project" && !isInside(project.path, realPathOf(process.cwd()))) {
      found.problems.push(warning("It serves another project than this one.", `Run: ${command}`));
    }
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    found.problems.push(fault(error.message, pin));
  }
}

// A count is the one request that leaves no mark on the token.
async function askRelay({ call }: Session, found: Examination): Promise<void> {
  try {
    found.relay = { reachable: true, inbox: await call("inbox", { count_only: true }) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    found.relay = { reachable: false };
    const fix = "Check that the relay is running, then run: mcp-cards agent-card login";
    found.problems.push(fault(error.message, fix));
  }
}
