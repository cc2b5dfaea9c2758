import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { binOf, run } from "../../../test/support/commands.js";
import { fafm, fenced, git, idsIn, project } from "./server.js";

const [OLD, NEW] = ["Minimum supported Node is 22.11", "Minimum supported Node is 24"];
const idIn = ({ text }) => text.replace("remembered: ", "");

it("puts a changed decision first, and lets it replace the old one", async () => {
  const { call } = await project();
  const old = idIn(await call("remember", { text: OLD, pinned: true }));
  const second = await call("remember", { text: NEW });
  const search = async () => (await call("recall", { query: "minimum supported Node" })).text;
  expect(second.hints).toContain(`"replaces": "${old}"`);
  expect(idsIn(await search())).toEqual([idIn(second), old]);

  await call("remember", { text: NEW, replaces: old });
  expect(idsIn(await search())).toEqual([idIn(second)]);
  expect(await search()).toMatch(/Left out: 1 replaced fact[\s\S]*is 24 \(pinned/);
  expect((await call("recall", { id: idIn(second) })).hints).toContain(OLD);
  const past = await call("recall", { id: old });
  expect([fenced(past.text), past.text, past.hints]).toEqual([
    OLD,
    expect.stringContaining("was replaced"),
    expect.stringContaining(NEW),
  ]);
  expect((await call("render_context_card")).text).not.toContain(OLD);

  await call("remember", { text: OLD, replaces: idIn(second) });
  expect(idsIn(await search())).toEqual([old]);
  expect((await call("remember", { text: "x", replaces: "none" })).isError).toBe(true);
});

it("puts a decision first again when it is repeated after a newer one", async () => {
  const { call } = await project();
  for (const text of [OLD, NEW, OLD]) await call("remember", { text });
  expect((await call("recall", { query: "minimum Node" })).text).toMatch(/is 22.11.*\n.*is 24/);
});

it("stamps a fact with its date, commit and author", async () => {
  const { call, root, read } = await project();
  git(root, "init");
  git(root, "config", "user.name", "Ada");
  git(root, "commit", "--allow-empty", "-m", "first");
  const before = Date.now();
  await call("remember", { text: NEW });
  const [fact] = parse(read("project.fafm")).memory.facts;
  const commit = git(root, "rev-parse", "HEAD").toString();
  expect(fact).toMatchObject({ author: "Ada", commit: commit.slice(0, 12) });
  expect(Date.parse(fact.timestamp)).toBeGreaterThanOrEqual(before);
  expect((await call("recall")).text).toMatch(/\(\d{4}-\d\d-\d\d by Ada at [0-9a-f]{7}\)/);
});

it("does not bring a past decision back when only its tags are edited", async () => {
  const past = { timestamp: "2020-01-01", expires_at: "2021-01-01", replaced_by: "new" };
  const { root, read } = await project({ "project.fafm": fafm({ id: "old", text: OLD, ...past }) });
  await run(binOf("context-card"), ["memory", "edit", "old", "--tag", "node"], { cwd: root });
  expect(parse(read("project.fafm")).memory.facts).toMatchObject([{ ...past, tags: ["node"] }]);
});

it("follows commits, branches and a new name between calls", async () => {
  const { call, root } = await project();
  git(root, "init");
  for (const [id, change] of [
    "commit --allow-empty -m a",
    "commit --allow-empty -m b",
    "checkout -b other HEAD~",
    "pack-refs --all",
    "commit --allow-empty -m c",
    "checkout --detach HEAD~",
  ].entries()) {
    git(root, ...change.split(" "));
    await call("remember", { id: `${id}`, text: change });
    const commit = git(root, "rev-parse", "--short=7", "HEAD").toString().trim();
    expect((await call("recall", { id: `${id}` })).hints).toContain(`at ${commit}`);
  }
  git(root, "config", "user.name", "Bo");
  await call("remember", { id: "last", text: NEW });
  expect((await call("recall", { id: "last" })).hints).toContain("by Bo");
});

it("dates a fact that has no timestamp by the commit that wrote its text", async () => {
  const old = { id: "old", text: OLD };
  const { call, root, read } = await project({ "project.fafm": fafm(old) });
  const commit = (date, ...facts) => {
    writeFileSync(join(root, "project.fafm"), fafm(...facts));
    git(root, "add", ".");
    git(root, "commit", "-m", date, "--date", `${date}T12:00:00`);
  };
  git(root, "init");
  commit("2020-01-02", old);
  commit("2021-03-04", { id: "new", text: NEW }, { ...old, tags: ["node"] });
  const saved = read("project.fafm");
  for (const args of [{}, { query: "minimum supported Node" }])
    expect((await call("recall", args)).text).toMatch(/24 \(2021-03-04 by t at .*\n.*2020-01-02/);
  expect((await call("recall", { id: "old" })).hints).toContain("written 2020-01-02 by t");
  expect(read("project.fafm")).toBe(saved);

  git(root, "clone", "--depth=1", pathToFileURL(root).href, "shallow");
  const listed = await run(binOf("context-card"), ["memory", "list"], {
    cwd: join(root, "shallow"),
  });
  expect(listed.stdout).toContain(`${OLD} (tags: node)`);
});
