// What a running server is asked about its project or its relay.
import { UserError } from "@mcp-cards/core";
import { isInside, realPathOf } from "@mcp-cards/core/internal";
import type { Session } from "../client.js";
import type { HostConfig } from "../host-configs.js";
import { ROOT_VARIABLE } from "../manifests.js";
import { type EntryReport, fault, warning } from "./findings.js";

export async function probeProject(
  { call }: Session,
  found: EntryReport,
  target: HostConfig,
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
    const here = realPathOf(process.cwd());
    if (
      target.scope === "project" &&
      !isInside(project.path, here) &&
      !isInside(here, project.path)
    ) {
      found.problems.push(warning("It serves another project than this one.", `Run: ${command}`));
    }
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    found.problems.push(fault(error.message, pin));
  }
}

// A count is the one request that the relay does not record as a use of the token.
export async function probeRelay({ call }: Session, found: EntryReport): Promise<void> {
  try {
    found.relay = { reachable: true, inbox: await call("inbox", { count_only: true }) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    found.relay = { reachable: false };
    const fix = "Do as that says, or pair with a running relay: mcp-cards agent-card login URL";
    found.problems.push(fault(error.message, fix));
  }
}
