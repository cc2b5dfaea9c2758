import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join, parse } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { binOf, run } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { contextCard, findProjectRoot } from "../src/index.js";
import { connected, fafm, git, idsIn } from "./server.js";

const empty = (names: string) =>
  Object.fromEntries(
    names
      .split(" ")
      .map((name) => [name, name.endsWith("p/package.json") ? '{"workspaces": []}' : ""]),
  );
const startedIn = (cwd) => connected({ script: binOf("context-card"), cwd });
const rootedAt = (folder) =>
  connected(
    { script: binOf("context-card"), cwd: tempFolder() },
    {
      capabilities: { roots: {} },
      prepare: (client) =>
        client.setRequestHandler("roots/list", () => ({
          roots: [{ uri: pathToFileURL(folder).href }],
        })),
    },
  );

it.each([
  ["a repository with no AGENTS.md", "p/.git/HEAD p/a/b/f", "p/a/b", "p"],
  ["a nested AGENTS.md", "p/.git/HEAD p/a/AGENTS.md p/a/project.fafm", "p/a", "p"],
  ["instructions above a repository", "w/AGENTS.md w/p/.git/HEAD w/p/a/f", "w/p/a", "w/p"],
  ["a submodule", "p/.git/HEAD p/AGENTS.md p/s/.git p/s/a/f", "p/s/a", "p/s"],
  ["no repository", "p/agents.md p/a/project.fafm p/a/b/f", "p/a/b", "p"],
  ["a manifest above instructions", "p/go.mod p/a/AGENTS.md", "p/a", "p"],
  ["a workspace", "p/package.json p/a/package.json", "p/a", "p"],
  ["a stray manifest above", "w/go.mod w/p/go.mod w/p/a/f", "w/p/a", "w/p"],
  ["only memory", "p/project.fafm p/a/f", "p/a", "p"],
  ["instructions for all of ~/code", "code/AGENTS.md code/p/f", "code/p", "code/p"],
  ["instructions above a project's own", "w/AGENTS.md w/p/AGENTS.md", "w/p", "w/p"],
  ["instructions above a manifest", "w/AGENTS.md w/p/go.mod w/p/a/f", "w/p/a", "w/p"],
  ["a neighbour that is a project", "w/AGENTS.md w/project.fafm w/q/.git w/p/f", "w/p", "w/p"],
  ["memory above a project", "w/project.fafm w/p/go.mod w/p/a/f", "w/p/a", "w/p"],
  ["a home that is a repository", ".git/HEAD AGENTS.md p/CLAUDE.md p/a/f", "p/a", "p"],
  ["a downloaded AGENTS.md", "Downloads/AGENTS.md Downloads/p/f", "Downloads/p", "Downloads/p"],
])("finds the root with %s", (_case, files, start, root) => {
  const home = tempFolder(empty(files));
  vi.stubEnv("HOME", home).stubEnv("USERPROFILE", home);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(findProjectRoot(join(home, start))).toBe(join(home, root));
  expect(findProjectRoot(parse(home).root)).toBeUndefined();
});

it.each([
  ["working directory", startedIn],
  ["client's root", rootedAt],
])("serves one project from a subfolder or a worktree given as the %s", async (_how, launch) => {
  const root = tempFolder({ "AGENTS.md": "# Root\n", "web/AGENTS.md": "# Web\n" });
  const linked = join(tempFolder(), "linked");
  git(root, "init");
  git(root, "add", ".");
  git(root, "commit", "-m", "first");
  git(root, "worktree", "add", linked);
  const [inWeb, inLinked, inOther] = await Promise.all(
    [join(root, "web"), join(linked, "web"), tempFolder()].map(launch),
  );
  expect(await inWeb.call("read_agents_md")).toMatchObject({
    text: "# Root\n",
    hints: expect.stringContaining('give path "web"'),
  });
  await inWeb.call("remember", { id: "team", text: "For the team" });
  await inWeb.call("remember", { id: "me", text: "For me", scope: "personal" });
  await inLinked.call("remember", { id: "branch", text: "For the branch" });
  expect(readFileSync(join(root, "project.fafm"), "utf8")).toContain("For the team");
  expect(readFileSync(join(linked, "project.fafm"), "utf8")).toContain("For the branch");
  expect(existsSync(join(root, "web/project.fafm"))).toBe(false);
  expect(idsIn((await inLinked.call("recall")).text)).toEqual(["branch"]);
  expect(idsIn((await inLinked.call("recall", { scope: "personal" })).text)).toEqual(["me"]);
  for (const scope of ["project", "personal"])
    expect(idsIn((await inOther.call("recall", { scope })).text)).toEqual([]);
});

it("authors the AGENTS.md of the package that the command is run in", async () => {
  const root = tempFolder({ ".git/HEAD": "", "web/AGENTS.md": "# Web\n", "web/go.mod": "" });
  await run(binOf("context-card"), ["author"], { cwd: join(root, "web") });
  expect(readFileSync(join(root, "web/AGENTS.md"), "utf8")).toContain("go test");
  expect(existsSync(join(root, "AGENTS.md"))).toBe(false);
});

describe("memory in subfolders", () => {
  const both = { id: "both", text: "In both" };
  const files = {
    ".git/HEAD": "",
    "project.fafm": fafm({ id: "port", text: "Port 1" }, both),
    "web/project.fafm": fafm({ id: "port", text: "Port 2" }, both, { id: "css", text: "No CSS" }),
    "bad/project.fafm": "memory: [",
    "sub/.git": "",
    "sub/project.fafm": fafm({ id: "submodule", text: "x" }),
    "test/fixtures/project.fafm": fafm({ id: "fixture", text: "x" }),
    ".hidden/project.fafm": fafm({ id: "hidden", text: "x" }),
    "link/f": "",
  };

  it("is recalled with the rest, and changed where it is", async () => {
    const root = tempFolder(files);
    symlinkSync("../project.fafm", join(root, "link/project.fafm"));
    const read = (name) => readFileSync(join(root, name), "utf8");
    const { call } = await startedIn(join(root, ".hidden"));
    const all = await call("recall");
    expect(idsIn(all.text)).toEqual(["both", "port", "css", "port@web", "hidden"]);
    expect(all.text).toContain("No CSS (kept in web/)");
    expect(all.hints).toContain("bad/project.fafm, line 1");

    await call("remember", { id: "new", text: "New" });
    expect(read("web/project.fafm")).toBe(files["web/project.fafm"]);
    await call("remember", { id: "port@web", text: "Port 3" });
    await call("forget", { id: "both" });
    for (const text of ["Port 1", "New"]) expect(read("project.fafm")).toContain(text);
    expect(read("project.fafm") + read("web/project.fafm")).not.toContain("In both");

    const own = await connected(contextCard({ root: join(root, "web") }));
    expect((await own.call("recall")).text).toMatch(/of 2 [\s\S]*\[port\] Port 3/);
  });

  it("is gathered on request, as it is written, unless an id clashes", async () => {
    const written = "    - text: Kept # why\n      priority: high\n";
    const root = tempFolder({
      ...files,
      "a/project.fafm": fafm(both) + written,
      "b/project.fafm": fafm({ id: "b", text: "B" }),
    });
    const gather = (...folders) =>
      run(binOf("context-card"), ["memory", "gather", ...folders], { cwd: root });
    const read = (name) => readFileSync(join(root, name), "utf8");
    expect((await gather("a")).status).toBe(0);
    expect(read("project.fafm")).toBe(files["project.fafm"] + written);
    expect(read("a/project.fafm.bak")).toContain(written);
    expect((await gather()).stderr).toMatch(/Moved the facts of b[\s\S]*web.* the id "port"/);
    expect(read("web/project.fafm")).toBe(files["web/project.fafm"]);
  });

  it("keeps citations true from the package, from the root and once gathered", async () => {
    const root = tempFolder({ ".git/HEAD": "", "web/a.js": "a\n" });
    const inWeb = await connected(contextCard({ root: join(root, "web") }));
    await inWeb.call("remember", { id: "a", text: "A", files: ["a.js:1"] });
    const { call } = await connected(contextCard({ root }));
    await call("remember", { id: "a", text: "B" });
    expect((await inWeb.call("recall")).text).toContain("cites a.js:1)");
    expect((await call("recall")).text).toContain("cites web/a.js:1;");
    await run(binOf("context-card"), ["memory", "gather"], { cwd: root });
    expect((await call("recall")).text).toContain("cites web/a.js:1)");
  });

  it("includes personal facts", async () => {
    const root = tempFolder({ ".git/HEAD": "", "a/b/f": "" });
    const inSubfolder = await connected(contextCard({ root: join(root, "a/b") }));
    await inSubfolder.call("remember", { id: "me", text: "Mine", scope: "personal" });
    const { call } = await startedIn(root);
    expect(idsIn((await call("recall", { scope: "personal" })).text)).toEqual(["me"]);
  });
});
