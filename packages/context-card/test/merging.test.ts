import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { binOf, run } from "../../../test/support/commands.js";
import { readFafm, withAdded, withSpacers } from "../src/memory/fafm/file.js";
import { mergeLines } from "../src/memory/merge/git.js";
import { mergeMemory } from "../src/memory/merge/merge.js";
import { fafm, fenced, git, idsIn, project } from "./server.js";

const read = (bytes) => readFafm(Buffer.from(bytes), "f");
const facts = (...ids) => ids.map((id) => ({ id, text: `About ${id}` }));
const idsOf = (bytes) =>
  read(bytes)
    .facts.map(({ id }) => id)
    .sort();
const added = (file, writer, ids) =>
  facts(...ids).reduce((next, fact) => withAdded(next, "f", [fact], writer), file);

it("lets git merge what two branches add, nearly always, and the driver always", () => {
  const base = withSpacers(read(fafm(...facts("a"))), "f");
  const all = ["a", "b", "c", "d", "e", "f", "g"];
  let conflicts = 0;
  for (let pair = 0; pair < 60; pair++) {
    const sides = [added(base, `x${pair}`, "bcd"), added(base, `y${pair}`, "efg")];
    const [plain, driven] = [mergeLines, mergeMemory].map((merge) =>
      merge(base.bytes, sides[0].bytes, sides[1].bytes),
    );
    expect(idsOf(driven.bytes)).toEqual(all);
    if (plain.conflicts > 0) conflicts++;
    else expect(driven.bytes.toString()).toBe(plain.bytes.toString());
  }
  expect(conflicts).toBeLessThanOrEqual(3);
});

it("adds a fact anywhere without parting a comment from its fact", () => {
  const source =
    "memory:\n  facts:\n  # on a\n  - a\n\n  # on b\n  - text: |\n      b\n      # -- 1\n  - c\n  custom: {}\n";
  fc.assert(
    fc.property(fc.string(), fc.boolean(), fc.constantFrom("\n", "\r\n"), (writer, spaced, end) => {
      const file = read(source.replaceAll("\n", end));
      const text = added(spaced ? withSpacers(file, "f") : file, writer, "xy").bytes.toString();
      expect(text).toMatch(/on a\s+- a[\s\S]*on b\s+- text: \|/);
      expect(parse(text).memory.facts).toHaveLength(5);
      expect(text.replaceAll(end, "")).not.toContain("\n");
    }),
  );
});

it("in a repository, starts a file with spacers and changes no line but the new fact's", async () => {
  const { call, read } = await project({ ".git/HEAD": "", "project.fafm": "" });
  await call("remember", { id: "a", text: "One" });
  expect(read("project.fafm")).toContain("    # -- 64\n");
  const old = await project({ ".git/HEAD": "", "project.fafm": fafm(...facts("a", "b")) });
  await old.call("remember", { id: "c", text: "Two" });
  expect(old.read("project.fafm").replace(/ +- text: "Two"\n(?: {6}.*\n)+/, "")).toBe(
    fafm(...facts("a", "b")),
  );
});

async function conflicted(base, ours, theirs, style = "merge") {
  const made = await project({ "a.txt": "" });
  const { root } = made;
  const commit = (content) => {
    if (content) writeFileSync(join(root, "project.fafm"), content);
    git(root, "add", ".");
    git(root, "commit", "-m", "step");
  };
  git(root, "init");
  commit(base);
  git(root, "branch", "other");
  commit(theirs);
  git(root, "checkout", "other");
  commit(ours);
  expect(() => git(root, "-c", `merge.conflictStyle=${style}`, "merge", "-")).toThrow();
  const resolve = () => run(binOf("context-card"), ["memory", "resolve"], { cwd: root });
  return { ...made, resolve };
}

it.each(["merge", "diff3"])(
  "serves both sides of a %s conflict, and resolves it",
  async (style) => {
    const side = (year, ...more) =>
      fafm(
        { id: "port", text: `Port ${year}`, timestamp: `${year}-01-01T00:00:00Z` },
        ...facts(...more),
      ).replace("2020-01", `${year}-01`);
    const { call, read, resolve } = await conflicted(
      side(2020, "kept", "forgotten"),
      side(2021, "kept", "mine"),
      side(2022, "kept", "forgotten", "yours"),
      style,
    );
    const both = await call("recall");
    expect(idsIn(both.text)).toEqual(expect.arrayContaining(["port", "mine", "yours"]));
    expect(both.hints).toContain("memory resolve");
    const marked = read("project.fafm");
    expect((await call("remember", { text: "x" })).text).toContain("memory resolve");
    expect(read("project.fafm")).toBe(marked);

    expect(await resolve()).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("Both sides wrote [port]"),
    });
    expect(
      parse(read("project.fafm"))
        .memory.facts.map(({ text }) => text)
        .sort(),
    ).toEqual(["About kept", "About mine", "About yours", "Port 2021", "Port 2022"]);
    expect(fenced((await call("recall", { id: "port" })).text)).toBe("Port 2022");
    expect(read("project.fafm")).toContain("# -- 64");
  },
);

it("resolves a file that both branches created", async () => {
  const [ours, theirs] = await Promise.all(
    ["mine", "yours"].map(async (id) => {
      const { call, read } = await project({ ".git/HEAD": "" });
      await call("remember", { id, text: id });
      return read("project.fafm");
    }),
  );
  const { read, resolve } = await conflicted(undefined, ours, theirs);
  expect((await resolve()).status).toBe(0);
  expect(idsOf(read("project.fafm"))).toEqual(["mine", "yours"]);
  expect(read("project.fafm").match(/# -- /g)).toHaveLength(64);
});

it("gives the newer of two facts that a merge left with one id, and forgets every copy", async () => {
  const { call } = await project({
    "project.fafm": fafm(port("Old", 2020), ...facts("a", "a"), port("New", 2021)),
  });
  const { text, hints } = await call("recall", { id: "port" });
  expect([fenced(text), hints]).toEqual(["New", expect.stringContaining("Old")]);
  await call("forget", { id: "a" });
  expect(idsIn((await call("recall")).text)).toEqual(["port", "port"]);
});

const port = (text, year) => ({ id: "port", text, timestamp: `${year}-01-01` });
const merged = (...ports) => project({ "project.fafm": fafm(...ports) });
const textsIn = ({ text }) => [...text.matchAll(/^- \[.*?\] (.*?) \(/gm)].map(([, one]) => one);

it("replaces a fact that two branches both remembered", async () => {
  const { call } = await merged(port("Port is 1", 2020), port("Port is 1", 2021));
  const { hints } = await call("remember", { text: "Port is 2", replaces: "port" });
  expect(hints).not.toContain("same subject");
  expect(textsIn(await call("recall"))).toEqual(["Port is 2"]);
});

it.each([
  ["forget", { id: "port" }, ["Old"]],
  ["remember", { id: "port", text: "Newest" }, ["Newest", "Old"]],
  ["remember", { id: "port", text: "New", tags: ["a"] }, ["New", "Old"]],
  ["remember", { text: "New", replaces: "port" }, ["New"]],
  ["remember", { text: "Old", replaces: "port" }, ["Old"]],
])("%s %j acts on the fact that recall gives for a shared id", async (tool, args, left) => {
  const { call } = await merged(port("Old", 2020), port("New", 2021));
  await call(tool, args);
  expect(textsIn(await call("recall"))).toEqual(left);
});

it("keeps the tags that only one branch gave to a fact", async () => {
  const { call } = await merged({ ...port("Old", 2020), tags: ["web"] }, port("Old", 2021));
  await call("remember", { id: "port", text: "New" });
  expect(textsIn(await call("recall", { tags: ["web"] }))).toEqual(["New"]);
});
