import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { lastingNode } from "@mcp-cards/core/internal";
import { connect, folderState } from "@mcp-cards/core/testing";
import { expect, it, onTestFinished } from "vitest";
import { binOf, freePort, run } from "../../../test/support/commands.js";
import { repository } from "../../../test/support/folders.js";
import { findProgram } from "../../../test/support/programs.js";
import { PROJECT_ARGS } from "../src/project-entry.js";
import releasedEntries from "./fixtures/released-entries.json" with { type: "json" };
import { cli, FIVE, launcher, machine, unpack } from "./machine.js";

const other = (key) =>
  `{\r\n  // mine\r\n  "${key}": {\r\n    "other": { "command": "x", "args": [], "env": { "API_KEY": "hunter2" } }\r\n  }\r\n}`;
const configs = {
  ".claude.json": '{\n  "numStartups": 3\n}',
  ".config/Claude/claude_desktop_config.json": `\ufeff${other("mcpServers")}`,
  ".cursor/mcp.json": other("mcpServers"),
  ".config/Code/User/mcp.json": Buffer.from(`\ufeff${other("servers")}`, "utf16le"),
  ".codex/config.toml": '# mine\n[mcp_servers.other]\ncommand = "x"\nargs = []\n',
  ".config/goose/config.yaml": "extensions:\n  # mine\n  developer:\n    args: []\n",
  ".gemini/settings.json": other("mcpServers"),
  ".codeium/windsurf/mcp_config.json": '{"mcpServers":{}}',
  ".config/opencode/opencode.jsonc": other("mcp"),
  ".dsh/profiles/web/cordis.patch.yml": "# mine\n[]\n",
};
const HOSTS =
  "claude-code,claude-desktop,cursor,vscode,codex,goose,gemini-cli,windsurf,opencode,dsh";

it("installs in every host once, starts there, and uninstalls to the same bytes", async () => {
  const { home } = machine(configs);
  const before = folderState(home);
  expect((await cli(`install context-card rolecard --host ${HOSTS}`)).status).toBe(0);
  const installed = folderState(home);
  const again = await cli(`install context-card rolecard --host ${HOSTS}`);
  expect(again.stdout.match(/: unchanged/g)).toHaveLength(20);
  expect(folderState(home)).toEqual(installed);
  expect(JSON.parse((await cli("list --json")).stdout)).toHaveLength(20);
  expect((await cli("list --host goose")).stdout).toContain(binOf("rolecard"));

  await cli(`uninstall rolecard --host ${HOSTS}`);
  expect((await cli("doctor")).stdout).toContain("10 of 10 passed");
  await cli(`uninstall context-card --host ${HOSTS}`);
  expect(folderState(home)).toEqual(before);
  expect((await cli("list")).stdout).toContain("No mcp-cards server");
});

it("writes five entries that run at once, twice over, with no PATH and an inherited PORT", async () => {
  const { project, servers, read } = machine();
  const port = await freePort();
  await cli(
    `install ${FIVE.join(" ")} --host cursor --env MCP_CONTEXT_CARD_ROOT=. --env ROLECARD_MCP_HTTP_PORT=${port}`,
  );
  const entries = Object.values(servers());
  expect(entries.map(({ command }) => command)).toEqual(FIVE.map(lastingNode));
  expect(entries.map(({ env = {} }) => Object.values(env))).toEqual([
    ["instructions", project],
    ["instructions", `${port}`],
    ["instructions"],
    [],
    [],
  ]);
  const connections = await Promise.all(
    [...entries, ...entries].map(({ args: [script, ...args], env }) =>
      connect({ script, args, cwd: "/", env: { ...env, PATH: "", PORT: `${port}` } }),
    ),
  );
  onTestFinished(() => Promise.all(connections.map(({ close }) => close())));
  await Promise.all(
    [0, 5].flatMap((at) => [
      connections[at].call("remember", { text: `Fact ${at}` }),
      connections[at + 1].call("role_save", { name: `r${at}`, content: "# Role" }),
    ]),
  );
  expect(
    read("project/project.fafm")
      .match(/Fact \d/g)
      .sort(),
  ).toEqual(["Fact 0", "Fact 5"]);
  expect(JSON.parse((await connections[1].call("role_list")).text).roles).toEqual(
    expect.arrayContaining(["r0", "r5"]),
  );
  const lists = await Promise.all(connections.map(({ client }) => client.listTools()));
  const names = lists.flatMap(({ tools }) => tools.map(({ name }) => name));
  expect(new Set(names).size).toBe(names.length / 2);
});

it("shows a diff without secrets on a dry run, and writes nothing", async () => {
  const { home } = machine({
    ...configs,
    ".gemini/settings.json": '{"mcpServers":{"o":{"env":{"API_KEY":"hunter2"}}}}',
  });
  const before = folderState(home);
  const { stdout } = await cli("install rolecard --host cursor --host gemini-cli --dry-run");
  expect(stdout).toMatch(/^\+ +"rolecard": \{$/m);
  expect(stdout).not.toContain("hunter2");
  expect(folderState(home)).toEqual(before);
});

it("hides every value that is not ours in a diff, whatever it is called", async () => {
  const theirs =
    '{"command":"x","args":["pg://u:hunter2@db","--key","hunter2"],"env":{"PAT":"hunter2"}}';
  const { setServers } = machine({
    ".cursor/mcp.json": `{\n"mcpServers": {\n"pg": ${theirs} // hunter2\n}\n}`,
    ".claude.json": `{"mcpServers":{"rolecard":${theirs}}}`,
    ".codex/config.toml": "mcp_servers = { a = { command = 'x', args = ['hunter2'] } } # hunter2\n",
    ".config/goose/config.yaml": "extensions: {a: {args: [hunter2:hunter2@db, PAT=hunter2]}}\n",
  });
  const script = JSON.stringify(binOf("rolecard"));
  const added = await cli(
    "install rolecard --host cursor,claude-code,codex,goose --force --dry-run",
  );
  expect(added.stdout.split(script)).toHaveLength(5);
  expect(added.stdout).toContain(
    '+"pg": {"command":"…","args":["…","…","…"],"env":{"PAT":"…"}}, // …',
  );
  setServers({
    "my roles": { command: "node", args: [binOf("rolecard"), "hunter2"], env: { PAT: "hunter2" } },
  });
  const removed = await cli("uninstall rolecard --host cursor --dry-run");
  expect(removed.stdout).toContain(script);
  expect(added.stdout + removed.stdout).not.toContain("hunter2");
});

it("knows its entries under any name of Node, and no other repository's", async () => {
  const { home, setServers } = machine({
    ".cursor/mcp.json": "",
    "theirs/packages/conformance/package.json": '{"name":"@example/conformance"}',
  });
  setServers({
    rolecard: { command: "/usr/bin/node-22", args: [binOf("rolecard")] },
    suite: { command: "node", args: [join(home, "theirs/packages/conformance/dist/bin.js")] },
  });
  expect(JSON.parse((await cli("list --json")).stdout)).toMatchObject([{ name: "rolecard" }]);
});

it("makes a folder given with --env absolute, and leaves a reference as it is", async () => {
  const { project, servers } = machine();
  const settings = "--env MCP_CONTEXT_CARD_ROOT=. --env ROLECARD_MCP_ROLES_DIR=~/roles";
  await cli(`install context-card rolecard --host cursor --together ${settings}`);
  expect(Object.values(servers()["mcp-cards"].env)).toEqual(["instructions", project, "~/roles"]);
});

it("says when another entry runs the same server", async () => {
  machine();
  expect((await cli("install rolecard --host cursor")).stdout).not.toContain("note:");
  expect((await cli("install rolecard conformance --host cursor --together")).stdout).toContain(
    "note: the entry rolecard, at user scope, offers the same tools.",
  );
  const inProject = await cli("install conformance --host cursor --scope project");
  expect(inProject.stdout).toContain("the entry mcp-cards, at user scope, offers the same tools.");
});

it("leaves a file that does not parse alone, and still serves the other hosts", async () => {
  const { read, servers } = machine({ ".codex/config.toml": "a = 1\n[oops\n" });
  const { status, stderr } = await cli("install rolecard --host codex,cursor");
  expect([status, read(".codex/config.toml")]).toEqual([1, "a = 1\n[oops\n"]);
  expect(stderr).toMatch(/config\.toml, line 2/);
  expect(servers()).toHaveProperty("rolecard");
  for (const command of ["list", "doctor"]) expect((await cli(command)).status).toBe(1);
});

it("keeps a linked config's link and mode", async () => {
  const { home, servers } = machine({ "dotfiles/claude.json": "{}" });
  chmodSync(join(home, "dotfiles/claude.json"), 0o600);
  symlinkSync(join(home, "dotfiles/claude.json"), join(home, ".claude.json"));
  await cli("install rolecard --host claude-code");
  expect(servers("dotfiles/claude.json")).toHaveProperty("rolecard");
  expect(lstatSync(join(home, ".claude.json")).isSymbolicLink()).toBe(true);
  expect(statSync(join(home, ".claude.json")).mode & 0o777).toBe(0o600);
});

it("touches another program's entry of the same name only with --force", async () => {
  const theirs = { rolecard: { command: "npx", args: ["rolecard-mcp"], env: { A: "1" } } };
  const { servers } = machine({ ".cursor/mcp.json": JSON.stringify({ mcpServers: theirs }) });
  expect((await cli("install context-card rolecard --host cursor")).stderr).toContain("--force");
  expect((await cli("uninstall rolecard --host cursor")).stdout).toContain("Nothing to remove");
  expect(servers()).toEqual(theirs);
  const kept = await cli("install rolecard --host cursor --force --dry-run --env A=2");
  expect(kept.stdout).not.toContain("loses");
  expect((await cli("install rolecard --host cursor --force")).stdout).toContain(
    "rolecard loses the variables A.",
  );
  expect(servers()).toEqual({
    rolecard: {
      command: lastingNode(),
      args: [binOf("rolecard")],
      env: { MCP_CARDS_BRIEFING: "instructions" },
    },
  });
});

it("writes no token, from the environment or from --env", async () => {
  const { read } = machine();
  const token = `agc_agente_${"a".repeat(32)}`;
  const line = "install agent-card --host claude-code --scope project";
  for (const setting of [
    `AGENT_CARD_TOKEN=x`,
    `AGENT_CARD_URL=${token}`,
    "U=https://a:b@example.com",
  ]) {
    expect(await cli(`${line} --env ${setting}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("secret"),
    });
  }
  await run(launcher, line.split(" "), { cwd: process.cwd(), env: { AGENT_CARD_TOKEN: token } });
  expect(JSON.parse(read("project/.mcp.json")).mcpServers).toEqual({
    "agent-card": { command: "node", args: [...PROJECT_ARGS, "agent-card"] },
  });
});

it("installs several servers as one entry, and takes them out one by one", async () => {
  const { home, servers } = machine();
  await cli("install context-card rolecard conformance --host cursor --together");
  await cli("uninstall rolecard --host cursor");
  expect(servers()["mcp-cards"].args).toEqual([launcher, "serve", "context-card", "conformance"]);
  expect((await cli("doctor")).stdout).toMatch(/ok +mcp-cards: started in \d+ ms, 13 tools/);
  await cli("uninstall mcp-cards --host cursor");
  expect(existsSync(join(home, ".cursor"))).toBe(false);
});

it("keeps a local entry in Claude Code's own file, under the main worktree", async () => {
  const { home, project, read } = machine({
    ".claude.json": '{\n  "numStartups": 3\n}',
    "main/.git/worktrees/w/HEAD": "",
    "project/.git": "gitdir: ../main/.git/worktrees/w\n",
  });
  const before = folderState(home);
  await cli("install conformance --host claude-code --scope local");
  expect(JSON.parse(read(".claude.json")).projects).toEqual({
    [join(home, "main")]: { mcpServers: { conformance: expect.anything() } },
  });
  expect(readdirSync(project).sort()).toEqual([".git", "AGENTS.md"]);
  expect(JSON.parse((await cli("list --json")).stdout)).toMatchObject([{ scope: "local" }]);
  await cli("uninstall conformance --host claude-code --scope local");
  expect(folderState(home)).toEqual(before);
});

it("lists, checks, updates and removes the entries that the first release wrote", async () => {
  const { home } = machine();
  const values = { CHECKOUT: join(repository, "."), HOME: home, NODE: process.execPath };
  for (const [file, text] of Object.entries(releasedEntries)) {
    mkdirSync(dirname(join(home, file)), { recursive: true });
    writeFileSync(
      join(home, file),
      text.replace(/@([A-Z]+)@/g, (_, name) => values[name]),
    );
  }
  expect(JSON.parse((await cli("list --json")).stdout)).toHaveLength(26);
  expect((await cli("doctor --host cursor")).stdout).toContain("3 of 3 passed");

  const inProjects = "--scope project --host claude-code,cursor,vscode,codex,gemini-cli,opencode";
  const { stdout } = await cli(`install context-card --together ${inProjects}`);
  expect(stdout.match(/mcp-cards: updated/g)).toHaveLength(6);
  for (const file of Object.keys(releasedEntries).filter((one) => one.startsWith("project"))) {
    const text = readFileSync(join(home, file), "utf8");
    for (const path of Object.values(values)) expect(text, file).not.toContain(path);
  }
  await cli(`uninstall mcp-cards ${inProjects}`);
  await cli(`uninstall context-card rolecard --host ${HOSTS}`);
  expect((await cli("list --json")).stdout).toBe("[]\n");
  expect(Object.keys(folderState(join(home, "project")))).toEqual(["AGENTS.md"]);
});

it.each([
  ["install relay --host cursor", /web service/],
  ["install nope --host cursor", /Choose from context-card/],
  ["install rolecard --host emacs", /Choose from claude-code/],
  ["install rolecard --host cursor,goose --scope project", /goose has no settings for one project/],
  ["install rolecard --host cursor --scope local", /Cursor has no local scope/],
  ["install rolecard --host cursor --env A", /NAME=VALUE/],
  ["install rolecard --host cursor --env AGENT_CARD_LANG=es", /not being installed/],
  ["install --host cursor", /Name some of/],
  ["install rolecard", /Found here: codex\./],
])("refuses `%s`, and writes nothing", async (line, message) => {
  const { home } = machine({ ".codex/config.toml": "" });
  const before = folderState(home);
  expect(await cli(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(folderState(home)).toEqual(before);
});

it("run from npx's cache, installs just the named packages where they last", async () => {
  const { home, servers } = machine();
  const script = unpack(join(home, ".npm/_npx/0a1b"), FIVE);
  const install = (words) => run(script, `install ${words}`.split(" "));
  await install("rolecard --host cursor --dry-run");
  expect(existsSync(join(home, "data"))).toBe(false);
  await install("context-card rolecard --host cursor");
  await install("conformance --host codex --together");
  rmSync(join(home, ".npm"), { recursive: true });
  expect(readdirSync(join(servers().rolecard.args[0], "../../.."))).toEqual([
    "context-card",
    "rolecard",
  ]);
  expect((await cli("doctor")).stdout).toContain("3 of 3 passed");
});

// util-linux's script gives a command a terminal.
const terminal = process.platform === "linux" && findProgram(["script"]);
if (terminal) {
  it("asks at a terminal, with the hosts that are present ticked", async () => {
    const { home, servers } = machine({ ".cursor/mcp.json": "{}" });
    const command = 'stty cols 100 rows 40; "$NODE" "$LAUNCHER" install rolecard';
    const env = { ...process.env, SHELL: "/bin/sh", NODE: process.execPath, LAUNCHER: launcher };
    const child = spawn(terminal, ["-qec", command, "/dev/null"], { env });
    onTestFinished(() => void child.kill());
    let screen = "";
    child.stdout.on("data", (chunk) => {
      screen += chunk;
    });
    await expect.poll(() => screen, { timeout: 60_000 }).toContain("Cursor (found)");
    child.stdin.write("\r");
    expect(await once(child, "exit")).toEqual([0, null]);
    expect(servers()).toHaveProperty("rolecard");
    expect(readdirSync(home).sort()).toEqual([".cursor", "data", "project"]);
  });
}

it.each([
  ["ROLECARD_MCP_HTTP_PORT=abc", "not a port"],
  ["ROLECARD_MCP_ROLE_DIR=roles", "rolecard has no setting named ROLECARD_MCP_ROLE_DIR"],
])("--env %s is refused before anything is written", async (setting, cause) => {
  const { home } = machine();
  const { status, stderr } = await cli(`install rolecard --host cursor --env ${setting}`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(existsSync(join(home, ".cursor"))).toBe(false);
});

it("two uninstalls at once leave no hook behind", async () => {
  const { home } = machine();
  await cli("install rolecard context-card --host claude-code");
  await Promise.all(
    ["rolecard", "context-card"].map((name) =>
      run(launcher, ["uninstall", name, "--host", "claude-code"], { cwd: process.cwd() }),
    ),
  );
  expect(existsSync(join(home, ".claude/settings.json"))).toBe(false);
});
