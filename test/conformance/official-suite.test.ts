import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { createRequire } from "node:module";
import { describe, expect, onTestFinished, test } from "vitest";
import { tempFolder } from "../support/folders.js";
import { node22Path } from "../support/programs.js";
import { type Endpoint, servers } from "./servers.js";

const require = createRequire(import.meta.url);
const suite = require.resolve("@modelcontextprotocol/conformance/dist/index.js");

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

// The suite's other scenarios need its own fixture tools on the server.
const BOTH = ["tools-list", "resources-list", "dns-rebinding-protection"];
const SCENARIOS = {
  "2025-11-25": ["server-initialize", "ping", ...BOTH],
  "2026-07-28": [
    "server-stateless",
    "caching",
    "http-header-validation",
    "sep-2164-resource-not-found",
    "input-required-result-unsupported-methods",
    "server-sse-multiple-streams",
    ...BOTH,
  ],
};

/** The suite cannot send a token, so this proxy adds it and changes nothing else. */
async function withHeaders({ url, headers }: Endpoint): Promise<string> {
  if (!headers) return url;
  const proxy = createServer((incoming, outgoing) => {
    const options = {
      method: incoming.method,
      headers: [...incoming.rawHeaders, ...Object.entries(headers).flat()],
    };
    const onward = request(url, options, (reply) => {
      outgoing.writeHead(reply.statusCode, reply.headers).flushHeaders();
      reply.pipe(outgoing);
    });
    outgoing.on("close", () => onward.destroy());
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}/mcp`;
}

function runScenario(cwd: string, url: string, version: string, scenario: string) {
  const args = [
    suite,
    "server",
    "--url",
    url,
    "--scenario",
    scenario,
    "--spec-version",
    version,
    "--expected-failures",
    "expected.yaml",
    "--timeout",
    "100000",
  ];
  return new Promise((resolve) =>
    execFile(node22Path, args, { cwd }, (error, stdout, stderr) =>
      resolve({ failed: Boolean(error), output: stdout + stderr }),
    ),
  );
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
          const { failed, output } = await runScenario(cwd, url, version, scenario);
          expect.soft(failed, `${scenario}\n${output}`).toBe(false);
          expect.soft(output, scenario).toMatch(/Passed: [1-9]/);
        }
      },
    );
  },
);
