import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { connect } from "../packages/core/src/testing/index.js";
import { binOf, freePort, run, start } from "./support/commands.js";
import { repository, tempFolder } from "./support/folders.js";

// A server's page has an "Example" section, whose code blocks are replayed here in order. A block
// marked `file=PATH` is written to the project. In the others, `$ command` is followed by its
// output, and `[Name] → tool {arguments}` by `← reply`.
const STEP = /^(?:\$ (?<command>.*)|(?:(?<who>\w+) )?→ (?<tool>\w+) (?<args>.*))\n(?:← )?/m;
const PROJECT = "/home/ana/shop";
const RELAY = "http://127.0.0.1:7183";
// What differs from run to run. Ids and secrets are also carried from a reply to the later steps.
const IDS = /\bcard_[A-Za-z0-9]{20,}|agc_[a-z]+_[\w…]+/g;
const VOLATILE =
  /\b[0-9a-f]{16}\b|(?<= at )[0-9a-f]{7}\b|\d{4}-\d\d-\d\d(T[\d:]+Z)?|(?<=link#)\S+/g;

function stepsOf(server) {
  const page = readFileSync(join(repository, "docs", `${server}.md`), "utf8");
  const example = page.slice(page.indexOf("\n## Example") + 1);
  const steps = [];
  for (const [, heading, info, body] of example.matchAll(/^(## )|^```(.*)\n([\s\S]*?)^```$/gm)) {
    if (heading && steps.length > 0) break;
    if (heading) continue;
    const file = /file=(\S+)/.exec(info)?.[1];
    if (file) steps.push({ file, body });
    else
      for (const step of body.split(/^(?=\$ |(?:\w+ )?→ )/m))
        steps.push({ ...STEP.exec(step).groups, quoted: step.replace(STEP, "").trim() });
  }
  return steps;
}

async function runCommand(command, { env }) {
  const [program, ...args] = command.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ""));
  if (program !== "curl") return (await run(binOf(program), args, { env })).stdout;
  // As `curl -s URL -d BODY` would send it.
  const [, url, , body] = args;
  const headers = { "content-type": "application/x-www-form-urlencoded" };
  return (await fetch(url, { method: "POST", headers, body })).text();
}

/** `targetOf(who, actual)` gives the server that a person's agent calls. */
async function replay(server, { cwd, env, origin, targetOf }) {
  const real = new Map([
    [PROJECT, cwd],
    [RELAY, origin],
  ]);
  const actual = (text) => [...real].reduce((all, [a, b]) => all.replaceAll(a, b ?? a), text);
  const agents = new Map();
  async function callTool({ who, tool, args }) {
    if (!agents.has(who)) {
      agents.set(who, await connect(targetOf(who, actual)));
      onTestFinished(agents.get(who).close);
    }
    const { content } = await agents.get(who).call(tool, JSON.parse(actual(args)));
    return content.map(({ text }) => text).join("\n");
  }

  const steps = stepsOf(server);
  expect(steps.some(({ tool }) => tool)).toBe(true);
  for (const step of steps) {
    if (step.file) {
      mkdirSync(dirname(join(cwd, step.file)), { recursive: true });
      writeFileSync(join(cwd, step.file), step.body);
      continue;
    }
    const reply = await (step.tool ? callTool(step) : runCommand(actual(step.command), { env }));
    const ids = reply.match(IDS) ?? [];
    for (const [index, id] of (step.quoted.match(IDS) ?? []).entries())
      if (!real.has(id)) real.set(id, ids[index]);
    expect(reply.trim().replace(VOLATILE, "*")).toBe(actual(step.quoted).replace(VOLATILE, "*"));
  }
}

async function startRelay() {
  const env = { PORT: String(await freePort()), RELAY_DATA_DIR: tempFolder() };
  const origin = `http://127.0.0.1:${env.PORT}`;
  await start(binOf("relay"), [], { env, ready: new RegExp(origin) });
  return { env, origin };
}

it.each(["context-card", "rolecard", "card-renderer", "conformance"])(
  "the example in docs/%s.md is what the server replies",
  async (server) => {
    const cwd = tempFolder();
    const git = (line) => execFileSync("git", line.split(" "), { cwd });
    git("init -q -b main");
    git("config user.name Ana");
    git("-c user.email=ana@example.com commit -q --allow-empty -m Start");
    const env = { ROLECARD_MCP_HTTP_PORT: "off" };
    await replay(server, { cwd, targetOf: () => ({ script: binOf(server), cwd, env }) });
  },
);

it("the example in docs/relay.md is what the relay replies", async () => {
  const { env, origin } = await startRelay();
  const targetOf = (_, actual) => ({
    url: `${origin}/mcp`,
    headers: { "x-agent-card-token": actual("agc_agente_…") },
  });
  await replay("relay", { env, origin, targetOf });
});

it("the example in docs/agent-card.md is what the server replies", async () => {
  const { env, origin } = await startRelay();
  const add = async (name) =>
    JSON.parse(await runCommand(`relay account add ${name} --json`, { env }));
  const accounts = { Ana: await add("Ana"), Ben: await add("Ben") };
  const targetOf = (who) => ({
    script: binOf("agent-card"),
    env: {
      AGENT_CARD_URL: origin,
      AGENT_CARD_ALLOW_HTTP: "1",
      AGENT_CARD_TOKEN: accounts[who].agentToken,
      AGENT_CARD_CONTACTS: JSON.stringify({ Ben: accounts.Ben.address }),
    },
  });
  await replay("agent-card", { origin, targetOf });
});
