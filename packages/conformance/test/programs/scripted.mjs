// A small legacy server on stdio that misbehaves as its argument says.
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const fault = process.argv[2];
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const endlessly = (text) => process.stdout.write(text, () => setImmediate(endlessly, text));

if (fault === "banner") console.log("\u001b[2JServer started");
if (fault === "crash") throw new Error("API_KEY is not set");
if (fault === "linger" || fault === "hang") setInterval(() => {}, 1000);
if (fault === "hang" && process.env.PID_FILE) {
  const helper = spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"]);
  appendFileSync(process.env.PID_FILE, `${process.pid}\n${helper.pid}\n`);
}
if (fault === "endless-line") endlessly("x".repeat(2 ** 16));
if (fault === "endless-lines") endlessly("y\n".repeat(1000));

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  if (fault === "answers-notifications" && id === undefined)
    send({ id: null, error: { code: -32601, message: "Not found" } });
  if (id === undefined || /^(hang|endless)/.test(fault)) continue;
  if (fault === "ignores-ping" && method === "ping") continue;
  if (fault === "dies-on-ping" && method === "ping") throw new Error("No handler");
  const serverInfo = { name: "scripted", version: "1.0.0" };
  const result = {
    initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo },
    ping: {},
    "tools/list": { tools: [{ name: "noop", inputSchema: { type: "object" } }] },
  }[method];
  if (fault === "dies-on-unknown" && method === "server/discover") process.exit(1);
  if (line.includes('"cursor"')) send({ id, error: { code: -32602, message: "Bad cursor" } });
  else send(result ? { id, result } : { id, error: { code: -32601, message: "Not found" } });
}
