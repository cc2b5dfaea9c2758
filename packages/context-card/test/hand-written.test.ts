import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { binOf } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { parseEndTimes } from "../src/memory/dates.js";
import { FafmStore } from "../src/memory/fafm/store.js";
import { planImport } from "../src/memory/import/import.js";
import { setUpGit } from "../src/memory/merge/git.js";
import { mergeMemory } from "../src/memory/merge/merge.js";
import { normalized } from "../src/text/normalized.js";
import { connected, fafm, fenced, git, idsIn, project } from "./server.js";

const listing = (...items: string[]) =>
  `memory:\n  facts:\n${items.map((item) => `  - ${item}\n`).join("")}`;

describe("dates", () => {
  it.each([
    "31 Jan 2024",
    "2024/01/31",
    "2024-1-31",
    "20240131",
    "January 31st, 2024",
    "Wed, 31-JAN-2024",
    "31.01.2024",
    "1/31/2024",
    "2024年1月31日",
  ])("reads %s, through the person's own midnight", (written) =>
    expect(parseEndTimes(written)).toEqual([new Date(2024, 1, 1).getTime()]),
  );

  it.each([
    "2024-01-31T17:00Z",
    "2024-01-31 17:00:00.000",
    "31 Jan 2024 5:00 PM UTC",
    "2024-01-31 18:00:00 +0100",
    "2024-01-31T11:30-05:30",
  ])("reads the time %s", (written) =>
    expect(parseEndTimes(written)).toEqual([Date.UTC(2024, 0, 31, 17)]),
  );

  it("does not end a day at midnight UTC", () => {
    vi.stubEnv("TZ", "America/Los_Angeles");
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(parseEndTimes("2024-01-31")).toEqual([Date.UTC(2024, 1, 1, 8)]);
  });

  it("expires what is surely over, and says what it cannot read", async () => {
    const dates = ["31 Jan 2024", "01/02/2024", "01/02/2999", "2024-02-30", "soon"];
    const items = dates.map((date) => `{id: "${date}", text: a, expires_at: "${date}"}`);
    const { call } = await project({
      "project.fafm": listing(...items, "{text: b, expires: 2024-01-31}"),
    });
    const { text } = await call("recall");
    expect(idsIn(text)).toEqual(["soon", "2024-02-30", "01/02/2999"]);
    expect(text).toMatch(/is not a date.*\n.*is not a date.*\n.*is ambiguous/);
    expect(fenced((await call("recall", { id: "soon" })).hints)).toContain("not a date");
    expect((await call("remember", { text: "c", expires: "01/02/2999" })).text).toContain(
      "ambiguous",
    );
    expect((await call("remember", { text: "c", expires: "1 Feb 2999" })).hints).toContain(
      "expires 2999-02-01",
    );
  });
});

describe("unquoted text", () => {
  it.each(["Fixed in PR #123", "#123 is fixed, see #4", "!important is banned"])(
    "keeps all of %j",
    async (text) => {
      for (const head of ["", "a: &a b\n"]) {
        // An alias makes the file need a full parse.
        const file = listing(`text: ${text}\n    id: a #not-the-id`) + (head && "  - *a\n");
        const { call, read } = await project({ "project.fafm": head + file });
        expect(fenced((await call("recall", { id: "a" })).text)).toBe(text);
        await call("forget", { id: "a" });
        expect(read("project.fafm")).not.toContain(text.slice(-4));
      }
    },
  );

  it("replaces all of it, and shows a comment that may belong to it", async () => {
    const { call, read } = await project({
      "project.fafm": listing(
        "text: PR #1\n    id: a\n    tags: x, y",
        "Bare PR #2",
        "Press the # key",
      ),
      "agent.fafa": "agent:\n  name: a #b\n  description: The #1 shop\n",
    });
    expect((await call("recall")).text).toMatch(/Press the \(.*comment: # key\)\n.*Bare PR #2\n/);
    expect(idsIn((await call("recall", { tags: ["y"] })).text)).toEqual(["a"]);
    await call("remember", { id: "a", text: "New" });
    expect(read("project.fafm")).toContain('- text: "New"\n');
    expect((await call("whoami")).text).toBe("a\nThe #1 shop");
  });
});

it.each([undefined, fafm({ id: "old", text: "Old" })])(
  "keeps a save by hand during a write, case %#",
  async (before) => {
    const path = join(tempFolder(before ? { f: before } : {}), "f");
    const store = new FafmStore({ locate: () => ({ name: "f", path }), namepoint: "@n" });
    let saves = 1;
    await store.exclusively((list) => {
      const writing = list.put([{ id: "new", text: "New" }]);
      if (saves-- > 0) writeFileSync(path, fafm({ id: "hand", text: "By hand" }));
      return writing;
    });
    expect(store.list().map(({ id }) => id)).toEqual(["hand", "new"]);
  },
);

describe("limits", () => {
  it("outlives deep nesting in every YAML file", async () => {
    const deep = `${"- ".repeat(5000)}a`;
    const cwd = tempFolder({
      "project.fafm": listing(deep),
      "agent.fafa": deep,
      "project.faf": deep,
    });
    const { call } = await connected({ script: binOf("context-card"), cwd });
    for (const tool of ["recall", "recall", "recall", "whoami", "author_agents_md"]) {
      const { text, hints } = await call(tool);
      expect(text + hints).toContain("nests too deeply, over 100 levels");
    }
  });

  it("reads only so much of imports in all", async () => {
    const names = ["a.md", "b.md", "c.md", "d.md"];
    const { call } = await project({
      "AGENTS.md": names.map((name) => `@${name}\n`).join(""),
      ...Object.fromEntries(names.map((name) => [name, "a".repeat(3e6)])),
    });
    for (const tool of ["read_agents_md", "list_context_sources"])
      expect((await call(tool)).hints).toContain(
        "With c.md, instruction files pass their limit of 8 MiB",
      );
  });

  it("answers a missed section briefly, with the main headings", async () => {
    const { call } = await project({
      "AGENTS.md": `${"## Minor\n".repeat(10_000)}# Main ${"a".repeat(1e4)}`,
    });
    const { text } = await call("read_agents_md", { section: "none" });
    expect(text).toMatch(/Main a+…, and 9941 more/);
    expect(text.length).toBeLessThan(1000);
  });

  it("gives no fact over 20 tags", async () => {
    const tagged = (letter) => ({
      id: "a",
      text: "A",
      tags: Array.from({ length: 15 }, (_, n) => letter + n),
    });
    const { call } = await project({ "project.fafm": fafm(tagged("x")) });
    expect((await call("remember", { text: "A", tags: tagged("y").tags })).text).toContain(
      "over 20",
    );
    const sides = [fafm({ id: "b", text: "B" }), fafm(tagged("x")), fafm(tagged("y"))];
    expect(mergeMemory(...sides.map((side) => Buffer.from(side))).conflicts).toBe(1);
    const notes = Array.from({ length: 21 }, (_, n) => `## h${n}\n- A\n`).join("");
    const { facts, refused } = planImport([join(tempFolder({ "n.md": notes }), "n.md")], [], []);
    expect([facts[0].tags.length, refused]).toEqual([20, [expect.stringContaining("line 42")]]);
  });

  it("normalises as Unicode does, but breaks up a pile of marks", () => {
    const text = fc.string({ unit: "binary", maxLength: 30 });
    fc.assert(fc.property(text, (one) => normalized(one) === one.normalize()));
    expect(normalized(`a${"\u0301\u0323".repeat(100)}`).split("\u034f")).toHaveLength(7);
  });
});

it("keeps both sides of a merge when the driver's program is gone", async () => {
  const root = tempFolder({ "project.fafm": listing("base") });
  const commit = (fact) => {
    writeFileSync(join(root, "project.fafm"), listing("base", fact));
    git(root, "add", ".");
    git(root, "commit", "-m", fact);
  };
  git(root, "init");
  await setUpGit(root, join(root, "gone.js"));
  commit("first");
  git(root, "branch", "other");
  commit("left");
  git(root, "checkout", "other");
  commit("right");
  expect(() => git(root, "merge", "-")).toThrow();
  expect(readFileSync(join(root, "project.fafm"), "utf8")).toMatch(/right\n=+\n.*left/);
});
