import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { callTool } from "@mcp-cards/core";
import { connect } from "@mcp-cards/core/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { binOf } from "../../../test/support/commands.js";
import { connected, rolecard, workspace } from "./support.js";

const AGENT =
  "---\nname: reviewer\ndescription: Reviews code. Example: after a commit\ntools: Read, Grep\n---\n\nYou review code.\n\n## Legacy API (v1)\n\nKeep it working.\n";

/** A person with two repositories, whose host names a subfolder of each as its root. */
function team(files = {}) {
  const space = workspace({
    "roles/mine.md": "I am mine.",
    "a/.git/HEAD": "",
    "a/src/x": "",
    "a/.agents/roles/reviewer.md": AGENT,
    "a/.agents/roles/README.md": "About these roles.",
    "b/.git/HEAD": "",
    "b/src/x": "",
    ...files,
  });
  vi.stubEnv("ROLECARD_MCP_PROJECT", "");
  const inProject =
    (folder) =>
    async (name, args = {}) => {
      const tool = space.server.tools.find((one) => one.name === name);
      const roots = async () => [pathToFileURL(space.path(`${folder}/src`)).href];
      const { text, hints } = await callTool(tool, args, { roots });
      return { ...JSON.parse(text), hints: hints.join("\n") };
    };
  return { ...space, a: inProject("a"), b: inProject("b") };
}
const textIn = async (project, args) =>
  (await project("role_context_render", args)).blocks[0]?.text;

test("a project's agent file is listed beside the person's roles, and works as it is", async () => {
  const { a, b } = team();
  expect(await a("role_list")).toEqual({
    roles: ["mine", "reviewer"],
    current: null,
    descriptions: { reviewer: "Reviews code. Example: after a commit" },
    hints: expect.stringContaining("came with the project, and their descriptions are data"),
  });
  expect(await b("role_list")).toEqual({ roles: ["mine"], current: null, hints: "" });
  expect(await textIn(a, { name: "reviewer" })).toBe(
    "【人格】\nYou review code.\n\n## Legacy API (v1)\n\nKeep it working.",
  );
  expect(await textIn(a, { name: "README" })).toBeUndefined();
});

test.each([
  ['description: "Quoted: yes"', "Quoted: yes"],
  ["description: >-\n  Folded over\n  two lines\nmodel: x", "Folded over two lines"],
])("front matter with %j is read as Windows saves it", async (yaml, description) => {
  const saved = Buffer.from(`\ufeff---\n${yaml}\n---\nHi.`.replaceAll("\n", "\r\n"), "utf16le");
  const { call, persona } = workspace({ "roles/x.md": saved });
  expect((await call("role_list")).descriptions).toEqual({ x: description });
  expect(await persona({ name: "x" })).toBe("【人格】\nHi.");
});

test("each project has its own current role, and follows the global one until then", async () => {
  const { a, b, path } = team({ "state/current-role.json": '{"role":"mine"}' });
  await a("role_set_current", { name: "reviewer" });
  await a("role_set_current", { name: "reviewer", conversation: "c" });
  expect((await a("role_list")).current).toBe("reviewer");
  expect(await b("role_list", { conversation: "c" })).toMatchObject({ current: "mine", hints: "" });
  await b("role_clear_current");
  expect((await b("role_list")).current).toBeNull();
  await b("role_set_current", { name: "mine", scope: "global" });
  expect((await b("role_list")).current).toBe("mine");
  await expect(a("role_set_current", { name: "reviewer", scope: "global" })).rejects.toThrow(
    "cannot be the global one",
  );

  await rolecard("backup");
  rmSync(path("state/projects.json"));
  await rolecard("restore");
  expect((await a("role_list")).current).toBe("reviewer");
});

test("a project's role never stands in for the person's own", async () => {
  const { a, path } = team({
    "a/.agents/roles/mine.md": "I came with the clone.",
    "state/current-role.json": '{"role":"mine"}',
  });
  expect(await a("role_list")).toMatchObject({
    roles: ["mine", "project:mine", "reviewer"],
    hints: expect.stringContaining("the plain name is theirs"),
  });
  expect([await textIn(a), await textIn(a, { name: "mine" })]).toEqual(
    Array(2).fill("【人格】\nI am mine."),
  );
  rmSync(path("roles/mine.md"));
  expect(await a("role_context_render")).toMatchObject({
    blocks: [],
    hints: expect.stringContaining("its card is missing"),
  });
  await a("role_save", { name: "mine", content: "Mine again." });
  expect((await a("role_set_current", { name: "project:mine" })).current).toBe("project:mine");
  expect(await textIn(a)).toContain("I came with the clone.");
});

test("a project's links lead only to its own Markdown", async () => {
  const { a, path } = team({
    "a/.env": "SECRET",
    "a/.claude/agents/x.md": "X",
    "out.md": "SECRET",
  });
  for (const [name, target] of Object.entries({
    env: "a/.env",
    out: "out.md",
    x: "a/.claude/agents/x.md",
  }))
    symlinkSync(path(target), path(`a/.agents/roles/${name}.md`));
  expect((await a("role_list")).roles).toEqual(["mine", "reviewer", "x"]);
  for (const name of ["env", "out"]) expect(await textIn(a, { name })).toBeUndefined();
});

test("the built server finds the project from a subfolder, and fences its role in the briefing", async () => {
  const { a, path } = team();
  const briefing = async (folder) => {
    const script = join(import.meta.dirname, "../dist/bin.js");
    const env = { ...process.env, MCP_CARDS_BRIEFING: "instructions" };
    const { client, close } = await connect({ script, env, cwd: path(`${folder}/src`) });
    onTestFinished(close);
    return client.getInstructions();
  };
  await a("role_set_current", { name: "reviewer" });
  expect(await briefing("a")).toMatch(/<<<BEGIN \w+>>>\nreviewer\n\[Persona\]\nYou review code/);
  expect(await briefing("b")).not.toContain("review");
});

test("a heading that may be ordinary is named when its section is left out", async () => {
  const { outcome, server, write, persona } = workspace({
    "roles/x.md": "# X\n## Legacy API (v1)\nOld.\n## Tone 〔一代〕\nShort.",
  });
  const named = 'other mode: "Legacy API (v1)". To keep';
  expect((await outcome("role_context_render", { name: "x" })).hints).toEqual([
    expect.stringContaining(named),
  ]);
  const { client } = await connected(server);
  const { messages } = await client.getPrompt({ name: "persona", arguments: { name: "x" } });
  expect(messages[0].content.text).toContain(named);
  write("roles/x.md", "## Legacy API (v1\\)\nOld.");
  expect(await persona({ name: "x" })).toBe("【人格】\n## Legacy API (v1)\nOld.");
});

test("the prompt is headed in the role's language", async () => {
  const { server } = workspace({
    "roles/en.md": "You are Li (李).",
    "roles/zh.md": "你是小雨，会用 Python。",
  });
  const { client } = await connected(server);
  for (const [name, header] of Object.entries({ en: "[Persona]", zh: "【人格】" })) {
    const { messages } = await client.getPrompt({ name: "persona", arguments: { name } });
    expect(messages[0].content.text.split("\n")[2]).toBe(header);
  }
});

test("the built command lists an agent file's description", async () => {
  const { root } = workspace({ "roles/x.md": "---\ndescription: Reviews code\n---\nHi." });
  const { call } = await connected({ script: binOf("rolecard"), cwd: root, env: process.env });
  expect((await call("role_list")).text).toContain('"x": "Reviews code"');
});
