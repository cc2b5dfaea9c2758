import { execFileSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listen } from "@mcp-cards/core/http";
import { expect, it, onTestFinished } from "vitest";
import { binOf, run } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { httpApp } from "../src/http.js";
import { connected, git, project, sample } from "./server.js";

const PRIVATE = "## Zanzibar\n\nZanzibar is mine.\n";

function repository(files) {
  const root = tempFolder(files);
  execFileSync("git", ["init", "-q"], { cwd: root });
  return root;
}

const cli = (cwd, ...args) => run(binOf("context-card"), args, { cwd });

/** All that the command and the server give to other people. */
async function shared(root) {
  const { app } = await httpApp({ MCP_CONTEXT_CARD_ROOT: root });
  onTestFinished(() => app.close());
  const { call } = await connected({ url: `${await listen(app, { port: 0 })}/mcp` });
  const said = await Promise.all([
    cli(root, "card", "--no-memory"),
    cli(root, "catalog", "--stdout"),
    ...["/card", "/AGENTS.md", "/.well-known/ai-catalog.json"].map(
      async (url) => (await app.inject(url)).body,
    ),
    ...[
      "read_agents_md",
      "list_agents_md_sections",
      "list_context_sources",
      "render_context_card",
    ].map((tool) => call(tool)),
    call("read_agents_md", { path: "sub/a.ts" }),
  ]);
  return JSON.stringify(said);
}

it.each([
  ["an override", { "AGENTS.override.md": PRIVATE, "AGENTS.md": "Public." }],
  ["a local file", { "AGENTS.md": "Public. @CLAUDE.local.md", "CLAUDE.local.md": PRIVATE }],
  ["an ignored file", { ".gitignore": "AGENTS.md", "AGENTS.md": PRIVATE, "CLAUDE.md": "Public." }],
  ["an ignored folder", { ".gitignore": "sub/", "AGENTS.md": "Public.", "sub/AGENTS.md": PRIVATE }],
  [
    "an import that this clone excludes",
    {
      ".git/info/exclude": "me.md",
      "AGENTS.md": "@me.md\n\n@our.md",
      "me.md": PRIVATE,
      "our.md": "Public.",
    },
  ],
])("keeps %s to its owner", async (_, files) => {
  const root = repository(files);
  const said = await shared(root);
  expect(said).toContain("Public.");
  expect(said).not.toMatch(/zanzibar/i);
  expect((await cli(root, "card")).stdout).toContain("Zanzibar");
});

it.skipIf(process.platform === "win32")("keeps back a link to an ignored file", async () => {
  const root = repository({ ".gitignore": "mine.md", "mine.md": PRIVATE });
  symlinkSync("mine.md", join(root, "AGENTS.md"));
  expect(await shared(root)).not.toMatch(/zanzibar/i);
});

it("shares a tracked file that a pattern also matches, and none when git cannot tell", async () => {
  const root = repository({ ".gitignore": "*.md", "AGENTS.md": PRIVATE });
  execFileSync("git", ["add", "-f", "AGENTS.md"], { cwd: root });
  expect((await cli(root, "card", "--no-memory")).stdout).toContain("Zanzibar");
  writeFileSync(join(root, ".git/index"), "damaged");
  const said = await shared(root);
  expect(said).toContain("git could not say");
  expect(said).not.toMatch(/zanzibar/i);
});

it.each([
  "memory:\n  facts:\n    - text: *Zanzibar\n",
  "memory:\n  facts:\n    - text: |Zanzibar is mine\n",
  'memory:\n  facts:\n    - text: "a" Zanzibar\n      Zanzibar: [\n',
])("does not quote the damaged memory %j", async (memory) => {
  const said = await shared(tempFolder({ "project.fafm": memory }));
  expect(said).toContain("Memory cannot be read");
  expect(said).not.toMatch(/zanzibar/i);
});

it("writes a catalog whose links lead to the files from where it is served", async () => {
  const { entries } = JSON.parse((await cli(tempFolder(sample), "catalog", "--stdout")).stdout);
  const served = "https://example.com/shop/.well-known/ai-catalog.json";
  expect(
    entries.map(({ displayName, url }) => [displayName, url && new URL(url, served).href]),
  ).toEqual([
    ["The Shop: MCP server", undefined],
    ["The Shop: instructions", "https://example.com/shop/AGENTS.md"],
    ["The Shop: identity", "https://example.com/shop/agent.fafa"],
  ]);
});

it.each([".kube/config", ".claude/settings.local.json", "app.local.toml", "conf/secrets.yml"])(
  "imports %s only once git tracks it",
  async (name) => {
    const { root, call } = await project({ "AGENTS.md": `@${name}`, [name]: "Zanzibar" });
    const imported = async () => (await call("read_agents_md")).hints;
    expect(await imported()).toContain("it is private");
    git(root, "init");
    expect(await imported()).toContain("it is private");
    git(root, "add", "-f", name);
    expect(await imported()).toContain("Zanzibar");
  },
);
