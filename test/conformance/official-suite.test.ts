import { describe, expect, test } from "vitest";
import { tempFolder } from "../support/folders.js";
import { node22Path } from "../support/programs.js";
import { runScenario, SCENARIOS, withHeaders } from "./official-suite.js";
import { servers } from "./servers.js";

/** The suite's baseline, which also fails when stale. JSON is YAML too. */
function expectedFailures({ hasPrompts = false }): string {
  const needFixtures = [
    "server-rejects-undeclared-capability",
    "missing-capability-http-400",
    "http-server-no-independent-requests-on-stream",
    "server-no-log-without-loglevel",
  ].map((check) => `server-stateless:sep-2575-${check}`);
  const needPrompts = hasPrompts ? [] : ["caching:sep-2549-prompts-list-caching-hints"];
  return JSON.stringify({ server: [...needFixtures, ...needPrompts] });
}

describe.skipIf(!node22Path).each(Object.entries(servers).filter(([, { http }]) => http))(
  "%s",
  (_, server) => {
    test.each(Object.entries(SCENARIOS))(
      "passes the official suite for %s",
      { timeout: 300_000 },
      async (version, scenarios) => {
        const url = await withHeaders(await server.http());
        const cwd = tempFolder({ "expected.yaml": expectedFailures(server) });
        for (const scenario of scenarios) {
          const { failed, output } = await runScenario(cwd, url, version, scenario, [
            "--expected-failures",
            "expected.yaml",
          ]);
          expect.soft(failed, `${scenario}\n${output}`).toBe(false);
          expect.soft(output, scenario).toMatch(/Passed: [1-9]/);
        }
      },
    );
  },
);
