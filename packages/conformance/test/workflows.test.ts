// Snapshots, hosts and whole configs, through the built command.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { binOf, run } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { checkConfig } from "../src/config/check.js";
import { hostNamed } from "../src/config/entries.js";
import { listenOnLoopback } from "./mock/network.js";
import { nodeCommand, programPath } from "./mock/programs.js";
import { goodWorld, listenerFor, TOKEN } from "./mock/world.js";

const listing = (...tools) => nodeCommand(programPath("listing"), JSON.stringify(tools));
const conformance = (args, options = {}) =>
  run(binOf("conformance"), args, { ...options, env: { NO_COLOR: "1", ...options.env } });
const check = (flags, { command, args }) =>
  conformance(["check", "--timeout", "60", ...flags, "--", command, ...args]);

test("a snapshot is saved, a new description is shown, and a lost tool fails", async () => {
  const flags = ["--snapshot", join(tempFolder(), "tools.json")];
  const [read, write] = [{ name: "read", description: "Reads." }, { name: "write" }];
  expect((await check(flags, listing(read))).stderr).toContain("Add --update-snapshot");
  expect((await check([...flags, "--update-snapshot"], listing(write, read))).status).toBe(0);
  const reworded = await check(flags, listing({ ...read, description: "Reads keys." }, write));
  expect(reworded.stdout).toContain('In "read", description was “Reads.” and is “Reads keys.”');
  expect(reworded.status).toBe(0);
  expect(await check(flags, listing(read))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('The tool "write" is gone.'),
  });
});

test("a snapshot replaces no other file, and none is saved of a server that is down", async () => {
  const file = join(tempFolder({ "a.json": '{"name": "mine", "tools": []}' }), "a.json");
  const flags = ["--snapshot", file, "--update-snapshot"];
  expect((await check(flags, listing())).stderr).toContain("is not a snapshot");
  const saved = '{"tools": [{"name": "read"}]}';
  writeFileSync(file, saved);
  expect((await check(flags, nodeCommand("no-such-script.js"))).status).toBe(2);
  expect(readFileSync(file, "utf8")).toBe(saved);
});

test("--host says what each host does, and a baseline of a note is not stale", async () => {
  const baseline = join(tempFolder({ b: '{"accepted": [{"id": "rpc/bad-cursor"}]}' }), "b");
  const flags = ["--host", "all", "--strict", "--baseline", baseline];
  const { status, stdout } = await check(flags, listing({ name: "rain.now" }));
  expect(stdout.replace(/\s+/g, " ")).toContain('("rain.now" becomes "mcp__listing__rain_now")');
  expect(status).toBe(0);
  expect((await check(["--host", "emacs"], listing())).stderr).toContain("Choose from claude-code");
});

test("--token-env takes the token from a variable", async () => {
  const world = {};
  const { origin } = await listenOnLoopback(listenerFor(world));
  Object.assign(world, goodWorld(origin), { catalog: undefined });
  const args = ["check", `${origin}/mcp`, "--timeout", "60", "--token-env"];
  expect((await conformance([...args, "MINE"], { env: { MINE: TOKEN } })).status).toBe(0);
  const mistaken = await conformance([...args, TOKEN]);
  expect([mistaken.status, mistaken.stderr.includes(TOKEN)]).toEqual([2, false]);
});

describe("a host's whole config", () => {
  const servers = (mcpServers) => JSON.stringify({ mcpServers });
  async function config(home, words, env = {}) {
    const { status, stdout, stderr } = await conformance(
      ["config", ...words.split(" "), "--timeout", "60"],
      { cwd: join(home, "project"), env: { HOME: home, USERPROFILE: home, ...env } },
    );
    return { status, stdout, stderr, ...(words.includes("json") && JSON.parse(stdout)) };
  }

  test("nothing in a project's file is started or contacted without consent", async () => {
    let requests = 0;
    const { origin } = await listenOnLoopback((_, response) => {
      requests++;
      response.writeHead(404).end();
    });
    const home = tempFolder({
      ".claude.json": servers({ mine: listing({ name: "a" }) }),
      // The project cannot give the consent itself.
      "project/.claude/settings.json": '{"enableAllProjectMcpServers": true}',
      "project/.mcp.json": servers({
        theirs: { ...listing({ name: "b" }), env: { MARK: "started" } },
        remote: { type: "http", url: `${origin}/mcp` },
      }),
    });
    const started = () => existsSync(join(home, "project", "started"));
    const unasked = await config(home, "claude-code -f json");
    expect(unasked.entries.map(({ outcome }) => outcome)).toEqual([
      "unchecked",
      "unchecked",
      "passed",
    ]);
    expect([unasked.status, started(), requests]).toEqual([2, false, 0]);
    await config(home, "claude-code --trust-project");
    expect([started(), requests > 0]).toEqual([true, true]);
  });

  test.each([
    [false, "It was not started, because you did not agree to that."],
    [undefined, expect.stringContaining("Agree at a terminal, or add --trust-project.")],
  ])("--trust-project is advised only when nobody was asked: %s", async (answer, reason) => {
    const project = tempFolder({ ".cursor/mcp.json": servers({ theirs: listing() }) });
    const report = await checkConfig(hostNamed("cursor"), project, {
      consents: async () => answer,
    });
    expect(report.entries).toMatchObject([{ outcome: "unchecked", reason }]);
  });

  test("a shared name warns, and names that become one in the host fail", async () => {
    const home = tempFolder({
      "project/a": "",
      ".claude.json": servers({
        "my.notes": listing({ name: "search" }),
        my_notes: listing({ name: "search" }),
      }),
    });
    const { status, together } = await config(home, "claude-code -f json");
    expect(together).toEqual([
      { status: "fail", message: expect.stringContaining('become "mcp__my_notes__search"') },
      { status: "warn", message: expect.stringContaining('each have "search"') },
    ]);
    expect(status).toBe(1);
  });

  test("a server gets the variables that its host would give, and its key stays hidden", async () => {
    const table = (name, { command, args }, more) =>
      `[mcp_servers.${name}]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\n${more}\n`;
    const home = tempFolder({
      "project/a": "",
      ".codex/config.toml": [
        table("plain", listing(), 'env = { MARK = "plain" }'),
        table("off", listing(), 'enabled = false\nenv = { MARK = "off" }'),
        table("keyed", listing(), 'env = { API_KEY = "made-up-key-1234" }'),
      ].join(""),
    });
    const { stdout } = await config(home, "codex", { OWN_TOKEN: "mine" });
    expect(readFileSync(join(home, "project", "plain"), "utf8")).not.toContain("mine");
    expect(existsSync(join(home, "project", "off"))).toBe(false);
    expect(stdout).toContain("[hidden]");
    expect(stdout).not.toContain("made-up-key-1234");
  });

  test("a host with no servers is not a pass", async () => {
    const { status, stderr } = await config(tempFolder({ "project/a": "" }), "cursor");
    expect([status, stderr]).toEqual([2, expect.stringContaining("Cursor has no servers in")]);
  });
});
