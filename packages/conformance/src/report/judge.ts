import { isObject } from "@mcp-cards/core";
import type { Advice } from "../advice.js";
import type { Evidence, Server } from "../evidence/evidence.js";
import { catalogLevel } from "../evidence/kinds.js";
import { finishesWithin } from "../json/schema.js";
import { LIMITS } from "../limits.js";
import { testableRules } from "../rules/all.js";
import { sentIn, serverInfoOf } from "../rules/toolkit/exchanges.js";
import { type Observation, type TestableRule, unknown } from "../rules/toolkit/rule.js";
import {
  type Finding,
  failsCheck,
  isNote,
  type Report,
  type Result,
  STATUSES,
  type Status,
  type Summary,
} from "./report.js";

export interface JudgeOptions {
  /** Warnings, and rules that could not be checked, fail the check too. */
  strict?: boolean;
  /** Ids of rules whose findings are accepted. One that has none fails the check. */
  accept?: readonly string[];
}

type Sanitize = (text: string) => string;

// A warning must not hide that part of its rule went unchecked.
const ORDER: Finding["status"][] = ["fail", "error", "warn", "note", "pass"];
const PASSES_KEPT = 3;

function resultFor({ test, ...rule }: TestableRule, evidence: Evidence, clean: Sanitize): Result {
  const observations = test(evidence);
  const breach = rule.advisory
    ? "note"
    : rule.level === "MUST" && !rule.heuristic
      ? "fail"
      : "warn";
  const findings = distinct(observations)
    .flatMap(({ outcome, message, where }): Finding[] =>
      outcome === "skip"
        ? []
        : [{ status: outcome === "broken" ? breach : outcome, message, where }],
    )
    .sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));
  const notable = findings.filter(({ status }) => status !== "pass");
  const kept =
    notable.length > 0 ? notable.slice(0, LIMITS.findingsPerRule) : findings.slice(0, PASSES_KEPT);
  const omitted = (notable.length || findings.length) - kept.length;
  const [first] = kept;
  return {
    ...rule,
    status: first?.status === "note" ? "pass" : (first?.status ?? "skip"),
    message: clean((first ?? observations[0])?.message ?? "There is nothing that it applies to."),
    evidence: kept.map(({ status, message, where }) => ({
      status,
      message: clean(message),
      ...(where && { where: clean(where) }),
    })),
    ...(omitted > 0 && { omitted }),
  };
}

/** Merges findings that are repeated, or that both eras have. */
function distinct(observations: Observation[]): Observation[] {
  const byMeaning = new Map<string, Observation>();
  for (const observation of observations) {
    const { outcome, message, where = "" } = observation;
    const key = `${outcome} ${where.endsWith(" era") ? "" : where} ${message}`;
    const earlier = byMeaning.get(key);
    const inBoth = earlier && (earlier.where ?? "") !== where;
    byMeaning.set(key, inBoth ? { ...observation, where: "both eras" } : observation);
  }
  return [...byMeaning.values()];
}

function describeServer(server: Server, clean: Sanitize): Report["server"] {
  const info = sentIn(server, "open")
    .map(serverInfoOf)
    .find(({ value }) => isObject(value));
  const [url, name, version] = [
    server.url?.replace(/\?.*/s, ""),
    info?.get("name").text,
    info?.get("version").text,
  ].map((text) => text && clean(text));
  return { transport: server.transport, url, name, version, eras: server.eras };
}

/** The report with exactly the rules in `accept` accepted, and the outcome that follows. */
export function withBaseline(report: Report, accept: readonly string[]): Report {
  const { reason, strict } = report.summary;
  const results = report.results.map(({ accepted: _earlier, ...result }): Result => {
    const found = result.status !== "pass" && result.status !== "skip";
    return found && accept.includes(result.id) ? { ...result, accepted: true } : result;
  });
  const stale = results
    .filter(
      (result) =>
        !reason &&
        accept.includes(result.id) &&
        (result.status === "skip" || (result.status === "pass" && !isNote(result))),
    )
    .map(({ id }) => id);
  const failed =
    stale.length > 0 || results.some((result) => failsCheck(result, strict && !reason));
  const unfinished = results.some(({ status, accepted }) => status === "error" && !accepted);
  const outcome = failed ? "failed" : reason || unfinished ? "unchecked" : "passed";
  const accepted = results.filter((result) => result.accepted).length;
  return { ...report, results, summary: { ...report.summary, outcome, accepted, stale } };
}

export function judge(
  target: string,
  evidence: Evidence,
  clean: Sanitize,
  { strict = false, accept = [] }: JudgeOptions,
  { limitMs, advice }: { limitMs: number; advice: Advice },
): Report {
  const results: Result[] = [];
  const inTime = finishesWithin(limitMs, () => {
    for (const rule of testableRules) results.push(resultFor(rule, evidence, clean));
  });
  const overdue = `Not everything was checked: judging ran past its limit of ${limitMs / 1000} s. ${advice.timeout}`;
  for (const rule of testableRules.slice(results.length))
    results.push(resultFor({ ...rule, test: () => [unknown(overdue)] }, evidence, clean));
  const counts = Object.fromEntries(
    STATUSES.map((status) => [status, results.filter((result) => result.status === status).length]),
  ) as Record<Status, number>;
  const judged = counts.pass + counts.fail + counts.warn > 0;
  const reason =
    evidence.unchecked ?? (!inTime ? overdue : judged ? undefined : "No rule could be checked.");
  const summary: Summary = {
    outcome: "unchecked",
    reason: reason && clean(reason),
    ...counts,
    strict,
    accepted: 0,
    stale: [],
  };
  const documents = evidence.documents.map(({ kind, where, root }) => ({
    kind,
    where: clean(root.path ? `${where} at ${root.path}` : where),
    ...(kind === "catalog" &&
      Array.isArray(root.get("entries").value) && { level: catalogLevel(root) }),
  }));
  const server = evidence.server && describeServer(evidence.server, clean);
  return withBaseline({ target: clean(target), server, documents, results, summary }, accept);
}
