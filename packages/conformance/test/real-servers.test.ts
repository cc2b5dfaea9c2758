import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { start } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { checkCommand, checkUrl } from "../src/index.js";
import { nodeCommand, programPath } from "./mock/programs.js";
import { resultFor } from "./mock/world.js";

const options = { strict: true, timeoutMs: 60_000, calls: { add: { a: 1, b: 2 } } };
const findings = (report) =>
  report.results
    .filter(({ status }) => !["pass", "skip"].includes(status))
    .map(({ id, status, message }) => `${id} ${status}: ${message}`);

async function checkPlain(...args) {
  const script = programPath("sdk-server");
  if (args[1] === "stdio") return checkCommand(nodeCommand(script, ...args), options);
  const { match } = await start(script, args, { ready: /http:\S+\/mcp/ });
  return checkUrl(match[0], { ...options, followLinks: false });
}

test.each([
  ["1", "stdio", ["legacy"]],
  ["1", "http", ["legacy"]],
  ["1", "sessions", ["legacy"]],
  ["2", "stdio", ["legacy", "modern"]],
  ["2", "http", ["legacy", "modern"]],
  ["2", "modern", ["modern"]],
])("a plain server on SDK %s.x (%s) passes --strict", async (line, transport, eras) => {
  const report = await checkPlain(line, transport);
  expect(findings(report)).toEqual([]);
  expect(resultFor(report, "rpc/bad-cursor").evidence[0].status).toBe("note");
  expect(report.server).toMatchObject({ name: "plain", eras });
  expect(resultFor(report, "tools/output").status).toBe("pass");
  expect(report.summary.outcome).toBe("passed");
});

test.each(["1", "2"])("SDK %s.x without guards lets any web page in, and fails", async (line) => {
  const report = await checkPlain(line, "http", "open");
  expect(findings(report)).toEqual([
    "http/origin fail: ping with a foreign Origin got HTTP 200 with a result.",
    "http/host warn: ping with a foreign Host got HTTP 200 with a result.",
  ]);
});

test("the reference memory server gets no failure", async () => {
  const require = createRequire(import.meta.url);
  const script = require.resolve("@modelcontextprotocol/server-memory/dist/index.js");
  const env = { MEMORY_FILE_PATH: join(tempFolder(), "memory.jsonl") };
  const report = await checkCommand(
    { ...nodeCommand(script), env },
    { ...options, calls: { read_graph: {} } },
  );
  expect(findings(report)).toEqual([]);
  expect(resultFor(report, "tools/schemas").status).toBe("pass");
});
