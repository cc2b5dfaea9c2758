import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { userDataPath } from "@mcp-cards/core/files";
import { describe, expect, it, onTestFinished } from "vitest";
import { binOf, run } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { contextCard } from "../src/index.js";
import { connected, fenced, git, idsIn } from "./server.js";

const personal = userDataPath("context-card", "personal");
const call = async (root, tool, args = {}) =>
  (await connected(contextCard({ root }))).call(tool, { scope: "personal", ...args });
const idsAt = async (root) => idsIn((await call(root, "recall")).text);
const copy = (from, to) => cpSync(from, to, { recursive: true });

function places(isRepository = true) {
  const parent = tempFolder();
  const [one, two, three] = ["one", "two", "three"].map((name) => join(parent, name));
  const make = (folder) => {
    mkdirSync(folder, { recursive: true });
    if (isRepository) git(folder, "init");
  };
  make(one);
  return { one, two, three, make };
}

describe.each([
  ["a repository", true],
  ["a plain folder", false],
])("the personal memory of %s", (_kind, isRepository) => {
  it("follows a move, and reaches neither a copy nor a newcomer at the old path", async () => {
    const { one, two, three, make } = places(isRepository);
    const running = await connected(contextCard({ root: one }));
    await running.call("remember", { id: "me", text: "Mine", scope: "personal" });
    copy(one, three);
    renameSync(one, two);
    expect(await idsAt(three)).toEqual([]);
    copy(two, one);
    expect(await idsAt(one)).toEqual([]);
    rmSync(one, { recursive: true });
    make(one);
    expect(idsIn((await running.call("recall", { scope: "personal" })).text)).toEqual([]);
    await call(one, "remember", { id: "newcomer", text: "Other" });
    await call(three, "remember", { id: "copy", text: "Other" });
    expect([await idsAt(one), await idsAt(two), await idsAt(three)]).toEqual([
      ["newcomer"],
      ["me"],
      ["copy"],
    ]);
  });

  it("opens after it is restored together with the data folder", async () => {
    const { one, two, three } = places(isRepository);
    await call(one, "remember", { id: "me", text: "Mine" });
    for (const [folder, aside] of [
      [one, two],
      [personal, three],
    ]) {
      renameSync(folder, aside);
      copy(aside, folder);
    }
    expect(await idsAt(one)).toEqual(["me"]);
  });
});

const otherDisk = "/dev/shm";
it.runIf(existsSync(otherDisk) && statSync(otherDisk).dev !== statSync(process.env.HOME).dev)(
  "follows a repository to another disk, once the original is gone",
  async () => {
    const { one } = places();
    const moved = mkdtempSync(join(otherDisk, "mcp-cards-"));
    onTestFinished(() => rmSync(moved, { recursive: true }));
    await call(one, "remember", { id: "me", text: "Mine" });
    copy(one, moved);
    expect(await idsAt(moved)).toEqual([]);
    rmSync(one, { recursive: true });
    expect(await idsAt(moved)).toEqual(["me"]);
  },
);

it("stays through git init, and leaves nothing to commit", async () => {
  const { one } = places(false);
  await call(one, "remember", { id: "me", text: "Mine" });
  git(one, "init");
  await call(one, "remember", { id: "more", text: "Mine too" });
  expect(await idsAt(one)).toEqual(["more", "me"]);
  expect(git(one, "status", "--porcelain").toString()).toBe("");
});

it("cannot be claimed by a clone, or by a folder that poses as a worktree", async () => {
  const { one, two, three } = places();
  git(one, "commit", "--allow-empty", "-m", "first");
  git(one, "worktree", "add", three);
  await call(one, "remember", { id: "me", text: "Mine" });
  git(one, "clone", one, two);
  const posing = [
    tempFolder({ ".git": readFileSync(join(three, ".git")) }),
    tempFolder({
      ".git": "gitdir: worktrees/x",
      "worktrees/x/commondir": join(one, ".git"),
      "worktrees/x/gitdir": "../../.git",
    }),
  ];
  for (const root of [two, ...posing]) expect(await idsAt(root)).toEqual([]);
  expect(await idsAt(three)).toEqual(["me"]);
});

describe("files that version 0.1.0 wrote", () => {
  const fixture = (scope) => readFileSync(new URL(`fixtures/0.1.0/${scope}.fafm`, import.meta.url));
  const install = (folder) => {
    const digest = createHash("sha256").update(folder).digest("hex").slice(0, 12);
    const path = join(personal, `${basename(folder)}-${digest}.fafm`);
    mkdirSync(personal, { recursive: true });
    writeFileSync(path, fixture("personal"));
    return path;
  };
  const listed = async (cwd, scope) =>
    JSON.parse(
      (await run(binOf("context-card"), ["memory", "list", "--json", "--scope", scope], { cwd }))
        .stdout,
    ).facts;
  const facts = (scope) => [
    { id: "007", text: `Only ${scope}`, expires: "2999-01-01T10:00Z" },
    {
      id: "fixed-in-pr-123-say-a252e0",
      text: 'Fixed in PR #123: say "no"\n发布前先跑 🚀',
      expires: "2999-01-01",
    },
    { id: "port", text: "The port is 3000", tags: ["web", "dev, local"] },
  ];

  it("open whole and unchanged, and the personal one then follows a move", async () => {
    const { one, two } = places();
    writeFileSync(join(one, "project.fafm"), fixture("project"));
    const path = install(one);
    for (const scope of ["project", "personal"])
      expect(await listed(one, scope)).toEqual(facts(scope));
    renameSync(one, two);
    expect(await listed(two, "personal")).toEqual(facts("personal"));
    expect(readFileSync(path)).toEqual(fixture("personal"));
  });

  it.each([true, false])(
    "open from the root if they were a subfolder's (repository: %s)",
    async (isRepository) => {
      const { one, two } = places(isRepository);
      mkdirSync(join(one, "src"));
      writeFileSync(join(one, "AGENTS.md"), "");
      install(join(one, "src"));
      expect(await idsAt(one)).toHaveLength(3);
      renameSync(one, two);
      expect([await idsAt(two), await idsAt(join(two, "src"))].flat()).toHaveLength(6);
    },
  );

  it("are offered, not given, to a later folder at their path", async () => {
    const { two, make } = places();
    const path = install(two);
    await sleep(20);
    make(two);
    const reply = await call(two, "recall");
    expect([fenced(reply.text), reply.hints]).toEqual([undefined, expect.stringContaining(path)]);
    await run(binOf("context-card"), ["memory", "import", "--scope", "personal", path], {
      cwd: two,
    });
    expect(await listed(two, "personal")).toEqual(facts("personal"));
  });
});
