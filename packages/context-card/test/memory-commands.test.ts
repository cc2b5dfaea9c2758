import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { binOf, run } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { planImport } from "../src/memory/import/import.js";
import { git, project } from "./server.js";

const commandIn =
  (cwd, env?) =>
  (...args) =>
    run(binOf("context-card"), ["memory", ...args], { cwd, env });
const listed = async (memory, ...flags) =>
  JSON.parse((await memory("list", "--json", ...flags)).stdout).facts;

it("adds, pins, checks and edits a fact", async () => {
  const root = tempFolder({ "go.mod": "", "src/pay.js": "const rate = 5;\n" });
  const memory = commandIn(join(root, "src"));
  await memory("add", "The rate", "is 5", "--id", "rate", "--file", "pay.js:1", "--tag", "fees");
  await memory("pin", "rate");
  expect((await memory("check")).status).toBe(0);
  writeFileSync(join(root, "src/pay.js"), "const rate = 6;\n");
  expect(await memory("check")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/\[rate\] The rate is 5 .*src\/pay.js:1 has changed/),
  });
  await memory("edit", "rate", "The rate is 6", "--file", "pay.js:1");
  expect(await listed(memory, "--path", "pay.js")).toMatchObject([
    {
      text: "The rate is 6",
      tags: ["fees"],
      priority: "critical",
      citations: [{ state: "unchanged" }],
    },
  ]);
  expect((await memory("edit", "rat", "x")).stderr).toContain("Near it: rate");
  expect((await memory("add", " ")).stderr).toContain("text is empty");
});

const claudeFolder = {
  "MEMORY.md": "# Index\n\n- [No mocks](no_mocks.md) — use the real one\n- Deploy on Tuesdays\n",
  "no_mocks.md":
    "---\nname: no-mocks\ndescription: Tests: use a real database\nmetadata:\n  type: feedback\n---\n\nNo mocks.\n\n**Why:** one hid a bug.\n- twice\n",
  "debugging.md": "# Debugging\n\nThe cache lies.\nClear it.\n\n## Logs\n- In S3\n",
};
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

it("reads a host's memory folder, by itself or by its index", () => {
  const folder = tempFolder(claudeFolder);
  const texts = (path) => planImport([path], [], []).facts.map(({ text, tags }) => [text, ...tags]);
  const indexed = [
    ["Deploy on Tuesdays"],
    ["Tests: use a real database\n\nNo mocks.\n\n**Why:** one hid a bug.\n- twice", "feedback"],
  ];
  expect(texts(join(folder, "MEMORY.md"))).toEqual(indexed);
  expect(texts(folder)).toEqual([
    indexed[0],
    ["The cache lies.\nClear it.", "Debugging"],
    ["In S3", "Logs"],
    indexed[1],
  ]);
});

it("finds each host's memory of this project, and keeps it personal", async () => {
  const root = tempFolder({ "go.mod": "" });
  const home = tempFolder({
    ...under(`projects/${root.replace(/[^a-z0-9]/gi, "-")}/memory`, claudeFolder),
    ".gemini/projects.json": JSON.stringify({ projects: { [root]: "a", [tempFolder()]: "b" } }),
    ".gemini/tmp/a/memory/MEMORY.md": "- Staging is shared\n",
    ".gemini/tmp/b/memory/MEMORY.md": "- Another project's\n",
    ".gemini/GEMINI.md": "- An instruction\n\n## Gemini Added Memories\n- Likes tabs\n",
  });
  const memory = commandIn(root, { CLAUDE_CONFIG_DIR: home, GEMINI_CLI_HOME: home });
  expect((await memory("import", "--from", "claude-code")).stderr).toContain("Imported 4");
  expect((await memory("import", "--from", "gemini-cli")).stderr).toContain("Imported 2");
  expect((await listed(memory, "--scope", "personal")).map(({ text }) => text)).toEqual(
    expect.arrayContaining(["Staging is shared", "Likes tabs"]),
  );
  expect(existsSync(join(root, "project.fafm"))).toBe(false);
});

it("runs no program that a folder's git settings name", async () => {
  const { call, root } = await project({
    "a.js": "const rate = 5;\n",
    ".gitattributes": "* filter=x diff=x\n",
    "AGENTS.md": "# A\n",
  });
  for (const args of ["init", "add .", "commit -m a"]) git(root, ...args.split(" "));
  await call("remember", { text: "The rate is 5", files: ["a.js:1"] });
  git(root, "mv", "a.js", "b.js");
  const log = join(tempFolder({ log: "" }), "log");
  const settings = "core.fsmonitor core.pager filter.x.clean diff.x.textconv diff.external";
  for (const name of settings.split(" ")) git(root, "config", name, `echo ${name} >>"${log}"; :`);
  expect((await call("recall")).text).toContain("cites b.js:1");
  await call("remember", { text: "Another" });
  await run(binOf("context-card"), ["card", "--no-memory"], { cwd: root });
  expect(readFileSync(log, "utf8")).toBe("");
  git(root, "status");
  expect(readFileSync(log, "utf8")).toContain("core.fsmonitor");
});
