import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { createRequire } from "node:module";
import { onTestFinished } from "vitest";
import { node22Path } from "../support/programs.js";
import type { Endpoint } from "./servers.js";

const require = createRequire(import.meta.url);
export const suite = require.resolve("@modelcontextprotocol/conformance/dist/index.js");

// The suite's other scenarios need its own fixture tools on the server.
const BOTH = ["tools-list", "resources-list", "dns-rebinding-protection"];
export const SCENARIOS = {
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
export async function withHeaders({ url, headers }: Endpoint): Promise<string> {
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

export function runScenario(
  cwd: string,
  url: string,
  version: string,
  scenario: string,
  flags: string[],
) {
  const args = [
    suite,
    "server",
    "--url",
    url,
    "--scenario",
    scenario,
    "--spec-version",
    version,
    ...flags,
    "--timeout",
    "100000",
  ];
  return new Promise((resolve) =>
    execFile(node22Path, args, { cwd }, (error, stdout, stderr) =>
      resolve({ failed: Boolean(error), output: stdout + stderr }),
    ),
  );
}
