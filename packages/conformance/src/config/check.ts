import { UserError } from "@mcp-cards/core";
import type { Host, Scope } from "@mcp-cards/hosts";
import { type CheckOptions, checkCommand, checkUrl } from "../check.js";
import { countEffect } from "../hosts/effect.js";
import { HOST_PROFILES } from "../hosts/profiles.js";
import { printable } from "../report/printable.js";
import type { Finding, Report, Summary } from "../report/report.js";
import { observationOf } from "../rules/hosts.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { collisions, type NamedTool } from "./collisions.js";
import { type Configured, entriesAt, targetOf } from "./entries.js";

export interface EntryReport {
  name: string;
  scope: Scope;
  file: string;
  /** "unloaded" is an entry that the host itself would not start. */
  outcome: Summary["outcome"] | "unloaded";
  /** Why there is no report. */
  reason?: string;
  tools?: number;
  report?: Report;
}

export interface ConfigReport {
  host: string;
  entries: EntryReport[];
  /** What is wrong only with the servers together. */
  together: Finding[];
  outcome: Summary["outcome"];
}

export interface ConfigOptions extends CheckOptions {
  /** Whether a project's entry may be started or contacted. Undefined if nobody can be asked. */
  consents(entry: Configured): Promise<boolean | undefined>;
}

function whyLeftOut({ entry }: Configured, wasAsked: boolean): string {
  const verb = "url" in entry ? "contacted" : "started";
  return wasAsked
    ? `It was not ${verb}, because you did not agree to that.`
    : `It comes with the project, so it was not ${verb}. Agree at a terminal, or add --trust-project.`;
}

const ADVICE = {
  kind: "Check that the entry's URL is an MCP endpoint.",
  credentials:
    "The host's own sign-in is not used. To check the rest, run `conformance check URL --token-env VARIABLE`.",
  timeout: "To wait longer, raise --timeout.",
};

/** Checks each server that `host` would load in `folder`, one at a time, and then all together. */
export async function checkConfig(
  host: Host,
  folder: string,
  { consents, ...options }: ConfigOptions,
): Promise<ConfigReport> {
  const profile = HOST_PROFILES.find(({ id }) => id === host.id);
  const clean = printable([]);
  const tools: NamedTool[] = [];

  async function check(found: Configured): Promise<Omit<EntryReport, "name" | "scope" | "file">> {
    const server = found.entry.name;
    const seen: Snapshot["tools"][] = [];
    const settings = {
      ...options,
      advice: ADVICE,
      hosts: profile ? [profile.id] : [],
      entryName: server,
      onProgress: (step: string) => options.onProgress?.(`${clean(server)}: ${step}`),
      onSnapshot: (snapshot: Snapshot) => seen.push(snapshot.tools),
    };
    try {
      const target = targetOf(host, folder, found);
      const report = await ("url" in target
        ? checkUrl(target.url, { ...settings, headers: target.headers })
        : checkCommand(target, settings));
      for (const { name } of seen.flat()) tools.push({ server, tool: String(name) });
      return { outcome: report.summary.outcome, tools: seen[0]?.length, report };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { outcome: "unchecked", reason: clean(error.message) };
    }
  }

  const all = entriesAt(host, folder);
  // Every question comes before the first launch, so that nobody has to wait for the next one.
  const leftOut = new Map<Configured, string>();
  for (const found of all.filter((one) => one.config.scope === "project" && !one.unloaded)) {
    const answer = await consents(found);
    if (!answer) leftOut.set(found, whyLeftOut(found, answer === false));
  }

  const entries: EntryReport[] = [];
  for (const found of all) {
    const { scope, file } = found.config;
    const place = { name: clean(found.entry.name), scope, file: clean(file.path) };
    if (found.unloaded)
      entries.push({ ...place, outcome: "unloaded", reason: clean(found.unloaded) });
    else if (leftOut.has(found))
      entries.push({ ...place, outcome: "unchecked", reason: leftOut.get(found) });
    else entries.push({ ...place, ...(await check(found)) });
  }

  const tooMany = profile && countEffect(profile, tools.length);
  const together = [
    ...collisions(tools, profile),
    ...(tooMany ? [{ status: "warn", message: observationOf(tooMany).message } as const] : []),
  ].map((finding) => ({ ...finding, message: clean(finding.message) }));
  const has = (outcome: string): boolean => entries.some((entry) => entry.outcome === outcome);
  const failed =
    has("failed") || together.some(({ status }) => status === "fail" || options.strict);
  const outcome = failed ? "failed" : has("unchecked") || !has("passed") ? "unchecked" : "passed";
  return { host: host.id, entries, together, outcome };
}
