import { cutText } from "@mcp-cards/core";
import { briefingSetting, toUserError } from "@mcp-cards/core/internal";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { withSession } from "../client.js";
import { loadObstacle } from "../entry-status.js";
import { flagsOf, type HostConfig } from "../host-configs.js";
import { HOOK_APPROVAL, hasHook } from "../install/hooks.js";
import { canBrief, serverOfVariable } from "../manifests.js";
import { SECRET_NAME } from "../output.js";
import type { OurEntry } from "../recognise.js";
import { LAUNCHER } from "../servers.js";
import { type EntryReport, fault, hasFault, warning } from "./findings.js";
import { type Launch, launchOf } from "./launch.js";
import { verifyOwnProgram } from "./own-program.js";
import { probeProject, probeRelay } from "./probes.js";
import { staticProblems } from "./static-checks.js";

const MAX_LOG = 600;
const RELAY_NOT_ASKED = warning(
  "The relay was not asked, because a project's file may not choose where your token goes.",
  "Keep the relay's settings out of the project, and run: mcp-cards agent-card login",
);

/** Checks one entry and, if the host would load it and it is ours, launches it. */
export async function checkEntry(
  target: HostConfig,
  ours: OurEntry,
  timeoutMs: number,
): Promise<EntryReport> {
  const found: EntryReport = { name: ours.entry.name, problems: [] };
  try {
    const obstacle = loadObstacle(target, ours);
    if (obstacle) {
      const { kind, message, fix } = obstacle;
      found.problems.push((kind === "refused" ? fault : warning)(message, fix));
      if (kind !== "asks") return { ...found, ...(kind === "off" && { disabled: true }) };
    }
    const launch = launchOf(target, ours);
    const reinstall = reinstallAdvice(target, ours);
    found.problems.push(...staticProblems(target, ours, launch, reinstall));
    if (hasFault(found)) return found;

    const verified = verifyOwnProgram(launch);
    if ("reason" in verified) {
      const fix = verified.fix ?? `If it should run this installation: ${reinstall}`;
      found.problems.push(warning(`It was not run, because ${verified.reason}.`, fix));
      return { ...found, notRun: true };
    }
    if (launch.leftOut.length > 0) found.leftOut = launch.leftOut;
    const foreign = launch.leftOut.filter((name) => !serverOfVariable(name));
    if (foreign.length > 0) {
      const message = `The host also sets ${foreign.join(", ")}, which may change what runs.`;
      found.problems.push(warning(message, "Delete from the entry what you did not put there."));
    }
    if (ours.servers.some(canBrief)) found.briefing = briefingRoute(target, ours);
    await tryLaunch(target, ours, { ...launch, args: verified.args }, timeoutMs, found);
  } catch (error) {
    const { message, next } = toUserError(error);
    found.problems.push(fault(message, next));
  }
  return found;
}

function briefingRoute(target: HostConfig, ours: OurEntry): string {
  const setting = briefingSetting.read(ours.entry.env ?? {});
  if (setting === "off") return "off";
  const file = target.host.hooksConfig(target);
  const routes = [
    ...(setting === "instructions" ? ["in the server's instructions"] : []),
    ...(file && hasHook(target) ? [`by the hook in ${file.path}`] : []),
  ];
  if (routes.length === 0) return `none. ${reinstallAdvice(target, ours)}`;
  return `${routes.join(", and ")}. ${HOOK_APPROVAL[target.host.id] ?? ""}`.trim();
}

function installCommand(target: HostConfig, { entry, servers }: OurEntry): string {
  const together = entry.name === LAUNCHER ? " --together" : "";
  const { folder = process.cwd() } = target;
  const where = folder === process.cwd() ? "" : ` (in ${folder})`;
  return `mcp-cards install ${servers.join(" ")}${together} ${flagsOf(target)}${where}`;
}

function reinstallAdvice(target: HostConfig, ours: OurEntry): string {
  const isRenamed = ![LAUNCHER, ours.servers.join()].includes(ours.entry.name);
  return `${isRenamed ? "Delete this entry, and run" : "Run"}: ${installCommand(target, ours)}`;
}

/** Asks the server only what changes nothing. */
async function tryLaunch(
  target: HostConfig,
  ours: OurEntry,
  launch: Launch,
  timeoutMs: number,
  found: EntryReport,
): Promise<void> {
  const { args, env, cwd, root, leftOut } = launch;
  const transport = new StdioClientTransport({
    command: process.execPath,
    args,
    env,
    cwd,
    stderr: "pipe",
  });
  let log = "";
  transport.stderr?.on("data", (chunk) => {
    log = (log + chunk).slice(0, 100 * MAX_LOG);
  });
  const launched = performance.now();
  try {
    await withSession(transport, { root, timeoutMs }, async (session) => {
      const { tools } = await session.client.listTools(undefined, { timeout: timeoutMs });
      found.startMs = Math.round(performance.now() - launched);
      found.tools = tools.map(({ name }) => name);
      if (ours.servers.includes("context-card")) {
        await probeProject(session, found, target, installCommand(target, ours));
      }
      if (!ours.servers.includes("agent-card")) return;
      if (leftOut.some((name) => serverOfVariable(name) === "agent-card")) {
        found.problems.push(RELAY_NOT_ASKED);
      } else await probeRelay(session, found);
    });
  } catch (error) {
    const why = /timed out/i.test(String(error))
      ? `It did not answer on stdio within ${timeoutMs / 1000} s.`
      : "It stopped before it had answered.";
    const fix = `Correct any setting named above. If there is none: ${reinstallAdvice(target, ours)}`;
    found.problems.push(fault(why + quoteLog(log, launch), fix));
  }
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
