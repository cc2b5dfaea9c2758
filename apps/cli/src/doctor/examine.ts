import { cutText, errorCode, toUserError } from "@mcp-cards/core";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { withSession } from "../client.js";
import { flagsOf, type Reading } from "../configured.js";
import { SECRET_NAME } from "../output.js";
import type { OurEntry } from "../recognise.js";
import { LAUNCHER } from "../servers.js";
import { type Examination, fault, hasFault } from "./findings.js";
import { type Launch, launchOf } from "./launch.js";
import { problemsOnPaper } from "./on-paper.js";
import { askProject, askRelay } from "./questions.js";

const MAX_LOG = 600;

/** Launches one entry, and asks it only what changes nothing. */
export async function examine(
  place: Reading,
  ours: OurEntry,
  timeoutMs: number,
): Promise<Examination> {
  const { entry, servers } = ours;
  const together = entry.name === LAUNCHER ? " --together" : "";
  const command = `mcp-cards install ${servers.join(" ")}${together} ${flagsOf(place)}`;
  const isRenamed = !together && entry.name !== servers.join();
  const reinstall = `${isRenamed ? "Delete this entry, and run" : "Run"}: ${command}`;
  const found: Examination = {
    name: entry.name,
    ...(ours.disabled && { disabled: true }),
    problems: [],
  };
  let launch: Launch;
  try {
    launch = launchOf(place, ours);
  } catch (error) {
    const { message, next } = toUserError(error);
    return { ...found, problems: [fault(message, next)] };
  }
  found.problems.push(...problemsOnPaper(place, ours, launch, reinstall));
  if (ours.disabled || hasFault(found)) return found;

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
