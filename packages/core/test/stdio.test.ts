import { join } from "node:path";
import { expect, it } from "vitest";
import { run } from "../../../test/support/commands.js";

const server = join(import.meta.dirname, "programs/empty-server.mjs");

it("logs one line for JSON that is no message, quotes none of it, and goes on", async () => {
  const ping = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });
  const input = `{"a-secret": 1}\n${ping}\n`;
  const { status, stdout, stderr } = await run(server, [], { input });
  expect([status, stderr]).toEqual([0, "Ignored a line that is not a JSON-RPC message.\n"]);
  expect(JSON.parse(stdout)).toEqual({ jsonrpc: "2.0", id: 1, result: {} });
});
