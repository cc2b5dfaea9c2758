// The snapshot beside this file is the baseline: a finding that comes or goes fails the run.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkCommand, checkUrl, formatReport } from "@mcp-cards/conformance";
import { expect, test } from "vitest";
import { runScenario, SCENARIOS, withHeaders } from "../../../test/conformance/official-suite.js";
import { tempFolder } from "../../../test/support/folders.js";
import { servers } from "../src/servers.js";
import { ONLY_OFFICIAL, ONLY_OURS, SAME_AS_OURS, WHY_TRUE } from "./judgements.js";
import { commandFor, serve } from "./launch.js";

const ERAS = { "2025-11-25": "legacy", "2026-07-28": "modern" };
const timeoutMs = 30_000;

const on = (transport) =>
  Object.entries(servers).filter(([, server]) => server[transport] !== undefined);
const findingsOf = ({ results }) => results.filter(({ status }) => !/pass|skip/.test(status));

function expectBaseline(report) {
  const findings = findingsOf(report);
  const unjudged = findings.filter(({ id }) => !WHY_TRUE[id]).map(({ id }) => id);
  expect.soft([report.summary.reason, unjudged], formatReport(report)).toEqual([undefined, []]);
  const lines = findings.map(({ status, id }) => `${status} ${id}`);
  expect([report.server.eras.join(" and "), ...lines]).toMatchSnapshot("ours");
}

/** The checks of the fixture-free scenarios, in the eras that the server speaks. */
async function officialChecks(url, eras) {
  const checks = [];
  for (const [version, scenarios] of Object.entries(SCENARIOS))
    for (const scenario of eras.includes(ERAS[version]) ? scenarios : []) {
      const folder = tempFolder();
      await runScenario(folder, url, version, scenario, ["--output-dir", "."]);
      const [results] = readdirSync(folder);
      checks.push(...JSON.parse(readFileSync(join(folder, results, "checks.json"), "utf8")));
    }
  return checks;
}

test.each(on("stdio"))("%s on stdio", async (_, server) => {
  const { stdio, calls } = server;
  expectBaseline(await checkCommand(commandFor(server, stdio), { timeoutMs, calls }));
});

test.each(on("http"))("%s on HTTP", async (_, server) => {
  const { url, headers } = await serve(server);
  const options = { timeoutMs, headers, calls: server.calls, followLinks: false };
  const report = await checkUrl(url, options);
  expectBaseline(report);

  const ours = findingsOf(report).map(({ id }) => id);
  const checks = await officialChecks(await withHeaders({ url, headers }), report.server.eras);
  const failed = checks.filter(({ status }) => /FAILURE|WARNING/.test(status));
  const failedIds = [...new Set(failed.map(({ id }) => id))];
  expect(failedIds).toMatchSnapshot("official");
  for (const [check, rule] of Object.entries(SAME_AS_OURS))
    if (checks.some(({ id }) => id === check))
      expect.soft(ours.includes(rule), `${check} and ${rule}`).toBe(failedIds.includes(check));
  const unexplained = [
    ...failed.filter(
      ({ id, errorMessage }) =>
        !SAME_AS_OURS[id] && !ONLY_OFFICIAL.some(([form]) => form.test(`${errorMessage} ${id}`)),
    ),
    ...ours.filter((id) => !ONLY_OURS[id] && !Object.values(SAME_AS_OURS).includes(id)),
  ];
  expect(unexplained).toEqual([]);
});
