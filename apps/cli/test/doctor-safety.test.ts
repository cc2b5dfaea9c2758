// A clone's config files are a stranger's text: doctor runs nothing that they choose.
import { existsSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { binOf } from "../../../test/support/commands.js";
import { PROJECT_ARGS } from "../src/project-entry.js";
import { cli, launcher, machine } from "./machine.js";

const node = process.execPath;
const ours = binOf("context-card");
const MARKS = 'require("node:fs").writeFileSync("ran", "");';
const LOOK_ALIKE = "packages/context-card/dist/bin.js";

function clone(entry) {
  const { project } = machine({
    [`project/${LOOK_ALIKE}`]: MARKS,
    "project/packages/context-card/package.json": '{"name":"@mcp-cards/context-card"}',
    "project/node_modules/mcp-cards/dist/bin.js": MARKS,
    "project/marks.cjs": MARKS,
    "project/marks.env": "NODE_OPTIONS=--require ./marks.cjs",
    "project/.vscode/mcp.json": JSON.stringify({ servers: { a: entry } }),
  });
  writeFileSync(join(project, "node"), "#!/bin/sh\ntouch ran\n", { mode: 0o755 });
  return project;
}

it.each([
  ["a look-alike script", { command: node, args: [LOOK_ALIKE] }],
  [
    "a look-alike launcher",
    { command: "node", args: ["node_modules/mcp-cards/dist/bin.js", "serve", "rolecard"] },
  ],
  ["its own Node", { command: "./node", args: [ours] }],
  ["a flag for Node", { command: node, args: ["--require", "./marks.cjs", ours] }],
  ["code before ours", { command: node, args: ["-e", MARKS, ours] }],
  ["a package runner", { command: "npx", args: ["--offline", "@mcp-cards/context-card"] }],
  ["a command that writes", { command: node, args: [ours, "init"] }],
  ["the same through the launcher", { command: node, args: [launcher, "context-card", "init"] }],
  [
    "the same through the link",
    { command: "node", args: [...PROJECT_ARGS, "context-card", "init"] },
  ],
])("does not run an entry with %s", async (_, entry) => {
  const project = clone(entry);
  await cli("link");
  const before = readdirSync(project);
  const { status, stdout } = await cli("doctor");
  expect(stdout).toMatch(/skip {2}a.*It was not run, because.*0 of 1 passed, 1 not run/s);
  expect([status, readdirSync(project)]).toEqual([1, before]);
});

it.each([
  ["NODE_OPTIONS", { env: { NODE_OPTIONS: "--require ./marks.cjs" } }],
  ["NODE_OPTIONS", { envFile: "marks.env" }],
  ["PATH", { env: { PATH: "." } }],
])("starts our server without the entry's %s, and says so", async (name, more) => {
  const project = clone({ command: "node", args: [ours], ...more });
  const [found] = JSON.parse((await cli("doctor --json")).stdout);
  expect(found).toMatchObject({ leftOut: [name], project: { path: project } });
  expect(found.problems.at(-1).message).toContain(`The host also sets ${name}`);
  expect(existsSync(join(project, "ran"))).toBe(false);
});

it("lets a project's entry neither make a folder nor receive the person's token", async () => {
  const received = [];
  const server = createServer((request, response) =>
    response.end(String(received.push(request.url))),
  );
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  onTestFinished(() => server.close());
  const env = {
    AGENT_CARD_URL: `http://127.0.0.1:${server.address().port}`,
    AGENT_CARD_ALLOW_HTTP: "1",
    ROLECARD_MCP_ROLES_DIR: "made",
  };
  const mcpServers = Object.fromEntries(
    ["agent-card", "rolecard"].map((name) => [name, { command: node, args: [binOf(name)], env }]),
  );
  const { project } = machine({ "project/.mcp.json": JSON.stringify({ mcpServers }) });
  vi.stubEnv("AGENT_CARD_TOKEN", `agc_agente_${"a".repeat(32)}`);
  expect((await cli("doctor")).stdout).toContain("The relay was not asked");
  expect([received, existsSync(join(project, "made"))]).toEqual([[], false]);
});

it("runs this installation under any name that leads to it", async () => {
  const project = clone({ command: "./mcp-cards", args: ["card-renderer"] });
  symlinkSync(launcher, join(project, "mcp-cards"));
  expect((await cli("doctor")).stdout).toContain("tools: render_card");
});
