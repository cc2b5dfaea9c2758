// A legacy server on stdio with the tools that its argument lists. It leaves a mark where it runs.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

if (process.env.MARK) appendFileSync(process.env.MARK, `${process.env.OWN_TOKEN}\n`);
if (process.env.API_KEY) throw new Error(`${process.env.API_KEY} was refused`);
const tools = JSON.parse(process.argv[2]).map((tool) => ({
  inputSchema: { type: "object" },
  ...tool,
}));
const serverInfo = { name: "listing", version: "1.0.0" };
const results = {
  initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo },
  ping: {},
  "tools/list": { tools },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  const [result, error] = [results[method], { code: -32601, message: "Not found" }];
  if (id !== undefined)
    console.log(JSON.stringify({ jsonrpc: "2.0", id, ...(result ? { result } : { error }) }));
}
