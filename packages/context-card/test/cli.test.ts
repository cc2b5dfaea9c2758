import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { withFileLock } from "@mcp-cards/core/files";
import { expect, it } from "vitest";
import { binOf, run } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { portFor } from "../src/serve.js";
import { connected, fafm, idsIn, sample } from "./server.js";

function terminal(files = {}) {
  const root = tempFolder(files);
  const cli = (...args) => run(binOf("context-card"), args, { cwd: root });
  return { root, cli, read: (name) => readFileSync(join(root, name), "utf8") };
}

it("has help and a version, and refuses what it does not know", async () => {
  const { cli } = terminal();
  expect(await cli("help")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("MCP_CONTEXT_CARD_ROOT"),
  });
  expect((await cli("-V")).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  for (const args of [
    ["--nope"],
    ["crad"],
    ["card", "--theme=blue"],
    ["card", "--save", "--markdown"],
  ])
    expect((await cli(...args)).status).toBe(2);
});

it("chooses the transport", () => {
  const cases = [
    [{}, undefined],
    [{}, "8080"],
    [{}, "0"],
    [{}, "abc"],
    [{ http: true }, ""],
    [{ http: true, stdio: true }, "8080"],
  ];
  expect(cases.map(([flags, port]) => portFor(flags, port))).toEqual([
    undefined,
    8080,
    undefined,
    undefined,
    3000,
    undefined,
  ]);
  expect(() => portFor({}, "70000")).toThrow("PORT is 70000");
});

it("puts only protocol on stdout, and ends with its input", async () => {
  const params = {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "t", version: "1" },
  };
  const input = `not json\n${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`;
  const { status, stdout, stderr } = await run(binOf("context-card"), ["--stdio"], {
    input,
    env: { PORT: "1" },
  });
  expect(status).toBe(0);
  expect(stdout.split("\n").filter((line) => line && JSON.parse(line).jsonrpc !== "2.0")).toEqual(
    [],
  );
  expect(stderr).toContain("stdio");
});

it("ends with the reason when a message is too large", async () => {
  const ended = await run(binOf("context-card"), [], { input: "x".repeat(11 * 2 ** 20) });
  expect(ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("over the limit of 10 MiB"),
  });
});

it("prints the card when piped, and saves it when asked", async () => {
  const { cli, root, read } = terminal(sample);
  expect((await cli("card", "--theme", "dark", "--portrait")).stdout).toMatch(
    /^<!doctype html>[\s\S]*The port is 3000/i,
  );
  expect(existsSync(join(root, "context-card.html"))).toBe(false);
  await cli("card", "--save", "--no-memory");
  expect([
    read("context-card.html").includes("The Shop"),
    read("context-card.html").includes("The port"),
  ]).toEqual([true, false]);
  expect((await cli("card", "--markdown")).stdout).toMatch(/^### The Shop/);
});

it("checks and writes the block of facts", async () => {
  const { cli, read } = terminal({
    "go.mod": "module a\n",
    "AGENTS.md": `# Mine\n${"x ".repeat(17_000)}\n`,
  });
  expect(await cli("author", "--check")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/32 KiB[\s\S]*has no block/),
  });
  expect((await cli("author")).status).toBe(0);
  expect(read("AGENTS.md")).toContain((await cli("author", "--stdout")).stdout);
  expect(await cli("author", "--check")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("32 KiB"),
  });
});

it("starts an identity, once, and a catalog from it", async () => {
  const { cli, read } = terminal({
    "package.json": '{"name": "@acme/Web App", "description": "Says: \\"hi\\""}',
    "AGENTS.md": "# A",
  });
  expect((await cli("init", "--domain", "https://example.com")).status).toBe(2);
  const identifiers = JSON.parse((await cli("catalog", "--stdout")).stdout).entries.map(
    ({ identifier }) => identifier,
  );
  expect(identifiers).toEqual(["mcp-context-card:mcp", "mcp-context-card:context"]);
  expect((await cli("init", "--domain", "Example.com")).status).toBe(0);
  expect(await cli("init")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("already there"),
  });
  await cli("catalog");
  expect(JSON.parse(read(".well-known/ai-catalog.json")).entries).toMatchObject([
    { identifier: "urn:air:example.com:mcp:web-app", data: { title: "Context Card" } },
    { url: "../AGENTS.md" },
    { url: "../agent.fafa", description: 'Says: "hi"' },
  ]);
  expect(
    (await cli("catalog", "--stdout", "--base-url", "https://example.com/a/")).stdout,
  ).toContain('"https://example.com/a/AGENTS.md"');
});

it("imports only what is missing once it has the lock", async () => {
  const { root, cli, read } = terminal({ "notes.md": "- One fact\n" });
  const file = join(root, "project.fafm");
  const stored = fafm({ text: "One fact", tags: ["kept"], verification_status: "verified" });
  const { importing } = await withFileLock(file, async () => {
    const importing = cli("memory", "import", "notes.md", "--tag", "new");
    // Nothing shows that it has begun to wait. If it is slower than this, the test passes anyway.
    await sleep(2000);
    writeFileSync(file, stored);
    return { importing };
  });
  expect((await importing).stderr).toBe(
    "Imported 0 facts into project.fafm, which had 1 already.\n",
  );
  expect(read("project.fafm")).toBe(stored);
});

it("imports, lists, searches and forgets", async () => {
  const { cli } = terminal({
    "notes.md": "## Ops\n- Deploy on Tuesdays\x1b[2J\n- Logs are in S3\n",
  });
  expect((await cli("memory", "import", "notes.md")).stderr).toContain("Imported 2");
  expect((await cli("memory", "import", "notes.md")).stderr).toContain("Imported 0");
  const { stdout } = await cli("memory", "search", "when", "to", "deploy");
  expect(stdout).toMatch(/^- \[\S+\] Deploy on Tuesdays<U\+001B>\[2J \(tags: Ops; [\d-]+\)\n$/);
  expect((await cli("memory", "forget", idsIn(stdout)[0], "nope")).status).toBe(1);
  expect((await cli("memory", "forget", idsIn(stdout)[0])).status).toBe(0);
  expect(JSON.parse((await cli("memory", "list", "--json", "--tag", "ops")).stdout)).toMatchObject({
    total: 1,
    facts: [{ text: "Logs are in S3" }],
  });
});

it.each([
  ["has", sample],
  ["has no", { "AGENTS.md": "" }],
])("merges two branches whose base %s memory, through git", async (_has, files) => {
  const { cli, root } = terminal(files);
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: root,
      stdio: "pipe",
    });
  const commit = () => [git("add", "-A"), git("commit", "-m", "step")];
  const { call } = await connected({ script: binOf("context-card"), cwd: root });
  git("init", "-b", "main");
  expect((await cli("memory", "setup-git")).status).toBe(0);
  commit();
  git("branch", "other");
  for (const branch of ["other", "main"]) {
    git("checkout", branch);
    await call("remember", { id: branch, text: `From ${branch}` });
    commit();
  }
  git("merge", "other", "-m", "merge");
  expect(idsIn((await call("recall")).text).slice(0, 2)).toEqual(["main", "other"]);
});
