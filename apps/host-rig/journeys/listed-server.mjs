// A stdio server that says exactly what a JSON file holds, which an SDK would refuse to.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const { tools, instructions, results = {} } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const answers = {
  initialize: () => ({
    protocolVersion: "2025-11-25",
    capabilities: { tools: {} },
    serverInfo: { name: "listed", version: "1.0.0" },
    instructions,
  }),
  ping: () => ({}),
  "tools/list": () => ({ tools }),
  "tools/call": ({ name }) => results[name] ?? { content: [{ type: "text", text: name }] },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const answer = Object.hasOwn(answers, method)
    ? { result: answers[method](params) }
    : { error: { code: -32601, message: "Method not found" } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
