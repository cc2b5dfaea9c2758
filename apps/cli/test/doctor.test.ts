import { once } from "node:events";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { binOf, run, start } from "../../../test/support/commands.js";
import { repository } from "../../../test/support/folders.js";
import { cli, machine, unpack } from "./machine.js";

const node = process.execPath;
const SILENT = "data/mcp-cards/servers/node_modules/@mcp-cards/conformance/dist/bin.js";
const findings = async (flags = "") =>
  JSON.parse((await cli(`doctor --json ${flags}`.trim())).stdout);

it("reports start time, tools and the project that each host would get", async () => {
  const { project } = machine();
  expect((await cli("doctor")).status).toBe(1);
  await cli("install context-card --host cursor,codex,claude-desktop");
  const [desktop, cursor, codex] = await findings();
  expect(cursor).toMatchObject({ project: { path: project, from: "client roots" }, problems: [] });
  expect([cursor.startMs > 0, cursor.tools.length]).toEqual([true, 10]);
  expect(codex.project).toEqual({ path: project, from: "start directory" });
  expect(desktop.problems).toMatchObject([
    { level: "warning", fix: expect.stringContaining("--env MCP_CONTEXT_CARD_ROOT=") },
  ]);
});

it("names the stale path of a package that moved, and its fix works", async () => {
  const { home } = machine();
  await run(unpack(join(home, "old"), ["rolecard"]), ["install", "rolecard", "--host", "opencode"]);
  renameSync(join(home, "old"), join(home, "new"));
  const { status, stdout } = await cli("doctor");
  expect(status).toBe(1);
  expect(stdout).toContain(
    `${join(home, "old/node_modules/@mcp-cards/rolecard/dist/bin.js")} does not exist`,
  );
  expect((await cli(/fix: Run: mcp-cards (.*)/.exec(stdout)[1])).stdout).toContain(
    "rolecard: updated",
  );
  expect((await cli("doctor")).status).toBe(0);
});

it("says why an entry does not start, and launches nobody else's", async () => {
  const { home, setServers } = machine({
    ".cursor/mcp.json": "",
    [SILENT]: "setInterval(() => {}, 1000);",
    "project/project.fafm": "a: [",
  });
  setServers({
    bare: { command: "node99", args: [binOf("card-renderer")] },
    setting: { command: node, args: [binOf("rolecard")], env: { ROLECARD_MCP_HTTP_PORT: "x" } },
    off: { command: node, args: [binOf("agent-card")], disabled: true },
    memory: { command: node, args: [binOf("context-card")] },
    twin: {
      command: node,
      args: [binOf("context-card")],
      env: { MCP_CONTEXT_CARD_ROOT: join(home, "gone") },
    },
    theirs: { command: node, args: ["other.js"] },
  });
  const said = (await findings()).map(({ problems }) =>
    problems.map(({ message }) => message).join(" "),
  );
  expect(said).toEqual(
    [
      /not on the host's PATH/,
      /It said: .*not a port/,
      /switched off/,
      /same tools.*project\.fafm/,
      /gone, is not a folder/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  setServers({ silent: { command: node, args: [join(home, SILENT)] } });
  expect((await cli("doctor --timeout 1")).stdout).toContain("did not answer on stdio within 1 s");
});

it("does not call an entry ok that its host would not load", async () => {
  const entry = { command: node, args: [binOf("card-renderer")] };
  const commented = `// mine\n${JSON.stringify({ mcpServers: { a: entry } })}`;
  const { setServers } = machine({ ".claude.json": commented, ".cursor/mcp.json": commented });
  expect(await findings()).toMatchObject([
    { host: "claude-code", problems: [{ message: expect.stringContaining("plain JSON") }] },
    { host: "cursor", problems: [] },
  ]);
  setServers({ a: { ...entry, disabled: true } });
  expect((await cli("doctor --host cursor")).stdout).toContain("0 of 1 passed, 1 switched off.");
});

it("launches an entry in its cwd, in the hosts that read one", async () => {
  const script = binOf("context-card");
  const { home, project } = machine({
    "other/AGENTS.md": "# Other\n",
    ".cursor/mcp.json": JSON.stringify({
      mcpServers: { unread: { command: node, args: [script], cwd: "gone" } },
    }),
    ".codex/config.toml": `[mcp_servers.a]\ncommand = '${node}'\nargs = ['${script}']\ncwd = '../other'\n`,
    ".gemini/settings.json": JSON.stringify({
      mcpServers: {
        relative: { command: node, args: ["packages/card-renderer/dist/bin.js"], cwd: repository },
        missing: { command: node, args: [script], cwd: "gone" },
      },
    }),
    ".dsh/cordis.patch.yml": `- insert:\n  - id: mcp-a\n    config: { command: '${node}', args: ['${script}'], cwd: ../other }\n`,
  });
  const inOther = { project: { path: join(home, "other") }, problems: [] };
  expect(await findings()).toMatchObject([
    {
      project: { path: project },
      problems: [{ level: "warning", message: expect.stringContaining("not known to read cwd") }],
    },
    inOther,
    { tools: ["render_card"], problems: [] },
    { problems: [{ message: `Its cwd, ${join(project, "gone")}, is not a folder.` }] },
    inOther,
  ]);
});

it("gives an entry the variables of its envFile, below its own", async () => {
  const envFile = `\${workspaceFolder}/.env`;
  const entry = (name, more) => ({ command: node, args: [binOf(name)], envFile, ...more });
  const { home, project } = machine({
    "other/AGENTS.md": "# Other\n",
    "project/.env": '# mine\r\nMCP_CONTEXT_CARD_ROOT="../other"\r\nROLECARD_MCP_HTTP_PORT=x\r\n',
    ".config/Code/User/mcp.json": JSON.stringify({
      servers: {
        read: entry("context-card"),
        overridden: entry("rolecard", { env: { ROLECARD_MCP_HTTP_PORT: "off" } }),
        missing: entry("card-renderer", { envFile: "gone.env" }),
      },
    }),
  });
  expect(await findings()).toMatchObject([
    { project: { path: join(home, "other") } },
    { tools: expect.arrayContaining(["role_list"]), problems: [] },
    { problems: [{ message: `Its envFile, ${join(project, "gone.env")}, does not exist.` }] },
  ]);
});

it("follows Cursor's envFile and VS Code's cwd without a warning", async () => {
  const entry = { command: node, args: [binOf("context-card")] };
  const { home } = machine({
    "other/AGENTS.md": "# Other\n",
    "project/.env": "MCP_CONTEXT_CARD_ROOT=../other",
    ".cursor/mcp.json": JSON.stringify({ mcpServers: { a: { ...entry, envFile: ".env" } } }),
    ".config/Code/User/mcp.json": JSON.stringify({
      servers: { a: { ...entry, cwd: "../other", env: { MCP_CONTEXT_CARD_ROOT: "." } } },
    }),
  });
  const inOther = { project: { path: join(home, "other") }, problems: [] };
  expect(await findings()).toMatchObject([inOther, inOther]);
});

it("tells whether the relay can be reached, and shows no token", async () => {
  const { setServers } = machine();
  await cli("install agent-card --host cursor");
  expect((await cli("doctor")).stdout).toMatch(/FAIL.*fix: .*agent-card login/s);

  const { child, match } = await start(binOf("relay"), [], {
    env: { HOST: "127.0.0.1", PORT: "0" },
    ready: /http:\/\/127[\d.:]+/,
  });
  const { agentToken } = JSON.parse(
    (await run(binOf("relay"), ["account", "add", "ana", "--json"])).stdout,
  );
  vi.stubEnv("MINE", agentToken);
  const env = {
    AGENT_CARD_URL: match[0],
    AGENT_CARD_ALLOW_HTTP: "1",
    AGENT_CARD_TOKEN: `\${env:MINE}`,
  };
  setServers({ mail: { command: node, args: [binOf("agent-card")], env } });
  expect(await cli("doctor")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("relay: reachable"),
  });

  // Codex, Gemini CLI and DSH keep a token in the shell from their servers, where OpenCode passes it on.
  for (const [name, value] of Object.entries({ ...env, AGENT_CARD_TOKEN: agentToken })) {
    vi.stubEnv(name, value);
  }
  const hosts = "--host codex,gemini-cli,dsh,opencode";
  await cli(`install agent-card ${hosts}`);
  const relays = (await findings(hosts)).map(({ relay }) => relay.reachable);
  expect(relays).toEqual([false, false, false, true]);

  child.kill();
  await once(child, "close");
  const [down] = await findings();
  expect(down).toMatchObject({ relay: { reachable: false }, problems: [{ level: "fault" }] });
  expect(JSON.stringify(down)).not.toContain(agentToken);
});
