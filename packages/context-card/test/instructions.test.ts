import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { cursorIn, git, project, sample } from "./server.js";

const labelsIn = (text) => [...text.matchAll(/^===== (.*) =====$/gm)].map(([, label]) => label);

async function reader(files) {
  const opened = await project(typeof files === "string" ? { "AGENTS.md": files } : files);
  return { ...opened, read: (args = {}) => opened.call("read_agents_md", args) };
}

describe("the root file", () => {
  it("is given whole, listed, or by section", async () => {
    const { read, call } = await reader(sample);
    expect((await read()).content).toEqual([{ type: "text", text: sample["AGENTS.md"] }]);
    expect((await read({ section: "" })).text).toBe(sample["AGENTS.md"]);
    expect((await read({ section: " tEST " })).text).toBe(
      "## Test\n\nRun the tests.\n\n### Unit\n\nQuick ones.",
    );
    expect((await read({ section: "nope" })).text).toBe(
      '(no section matching "nope" — headings: Shop, Test, Unit, Style)',
    );
    expect((await read({ section: "## Test" })).hints).toContain("without its # marks");
    expect((await call("list_agents_md_sections")).text).toBe(
      JSON.stringify(
        [
          ["Shop", 1],
          ["Test", 2],
          ["Unit", 3],
          ["Style", 2],
        ].map(([heading, level]) => ({ heading, level })),
        null,
        2,
      ),
    );
  });

  it("says when there is none", async () => {
    const { read, call } = await reader({});
    for (const reply of [
      await read(),
      await read({ section: "a" }),
      await call("list_agents_md_sections"),
    ]) {
      expect([reply.text, reply.isError]).toEqual(["(no AGENTS.md in this project)", undefined]);
    }
  });

  it("matches exactly, then by prefix, then by substring", async () => {
    const { read } = await reader(
      "## Run tests\n1\n## Testing\n2\n## Test\n3\n## C++\n4\n## C#\n5\n## 测试\n6",
    );
    const bodyOf = async (section) => (await read({ section })).text.at(-1);
    expect(await Promise.all(["test", "tes", "ests", "C#", "c++", "测试"].map(bodyOf))).toEqual([
      "3",
      "2",
      "1",
      "5",
      "4",
      "6",
    ]);
  });

  it("offers each of two equal headings by address", async () => {
    const { read, call } = await reader("# T\n## Web\n### Test\nweb\n## API\n### Test\napi\n");
    expect(await read({ section: "Test" })).toMatchObject({
      text: "### Test\n\nweb",
      hints: expect.stringContaining('"#test-1" (API > Test)'),
    });
    expect((await read({ section: "#test-1" })).text).toBe("### Test\n\napi");
    expect((await call("list_agents_md_sections")).hints).toContain("#test-1");
  });

  it("gives the text before the first heading", async () => {
    const { read, call } = await reader("Be brief.\n\n## A\n");
    expect((await call("list_agents_md_sections")).hints).toContain('"(preamble)"');
    expect((await read({ section: "(preamble)" })).text).toBe("Be brief.");
  });

  it("reads the same as Windows saves it", async () => {
    const { read } = await reader({
      "agents.MD": Buffer.from(`\ufeff${sample["AGENTS.md"].replaceAll("\n", "\r\n")}`, "utf16le"),
    });
    expect((await read({ section: "test" })).content).toEqual(
      (await (await reader(sample)).read({ section: "test" })).content,
    );
  });

  it("can be paged to its last line without splitting a character", async () => {
    const text = `# Big\n\n${"👨‍👩‍👧龙".repeat(6000)}\n\nThe last rule.`;
    const { read } = await reader(text);
    expect(await read()).toMatchObject({ text, hints: expect.stringContaining('path "."') });
    const pages = [(await read({ path: "." })).text];
    while (cursorIn(pages.at(-1)))
      pages.push((await read({ path: ".", cursor: cursorIn(pages.at(-1)) })).text);
    const parts = pages.map((page) => page.replace(/\n\[Cut here.*$/, ""));
    expect(parts.length).toBe(3);
    expect(parts.join("").endsWith(text)).toBe(true);
    expect(parts[0]).toMatch(/(👨‍👩‍👧|龙)$/u);
    expect((await read({ path: ".", cursor: "5.stale" })).isError).toBe(true);
  });

  it.each([
    ["- a\n".repeat(100_001), "100000 lines"],
    ["# a\n".repeat(20_001), "20000 headings"],
  ])("is refused past a limit, case %#", async (text, limit) => {
    expect((await (await reader(text)).read()).text).toContain(
      `AGENTS.md is over the limit of ${limit}`,
    );
  });

  it("is not a way to read other files", async () => {
    const { read, root } = await reader({ ".env": "SECRET=1", "sub/a": "" });
    symlinkSync(".env", join(root, "AGENTS.md"));
    expect(await read()).toMatchObject({
      isError: true,
      text: expect.stringContaining("not Markdown"),
    });
    const outside = tempFolder({ "AGENTS.md": "outside" });
    symlinkSync(outside, join(root, "out"));
    for (const path of ["..", outside, "out/x.ts"]) {
      expect(await read({ path })).toMatchObject({
        isError: true,
        text: expect.stringMatching(/(outside|not inside) the project/),
      });
    }
  });
});

describe("nested files", () => {
  const monorepo = {
    "AGENTS.md": "# Root\n## Test\nRun everything with make.\n## Commits\nSign each commit.",
    "packages/web/AGENTS.md": "## Test\nRun the browser tests with playwright.",
    "packages/api/AGENTS.md": "## Test\nStart the database first.",
    "node_modules/dep/AGENTS.md": "## Theirs",
  };

  it("govern a path, nearest first, whether or not it exists", async () => {
    const { read, root } = await reader(monorepo);
    for (const path of [
      "packages/web/src/a.ts",
      "packages\\web",
      join(root, "packages/web/a.ts"),
    ]) {
      expect(labelsIn((await read({ path })).text)).toEqual([
        "packages/web/AGENTS.md",
        "AGENTS.md",
      ]);
    }
    expect(labelsIn((await read({ path: "packages/web", section: "test" })).text)).toEqual([
      "packages/web/AGENTS.md#test",
      "AGENTS.md#test",
    ]);
  });

  it("are searched by query", async () => {
    const { read } = await reader(monorepo);
    expect(labelsIn((await read({ query: "signing commits" })).text)).toEqual([
      "AGENTS.md#commits",
    ]);
    const { text } = await read({
      path: "packages/web",
      query: "how do I test in a browser or the database",
    });
    expect(labelsIn(text)).toEqual(["packages/web/AGENTS.md#test", "AGENTS.md#test"]);
    expect((await read({ path: "packages/web", section: labelsIn(text)[0] })).text).toContain(
      "playwright",
    );
    expect((await read({ section: labelsIn(text)[0] })).text).toContain("playwright");
    expect((await read({ query: "zebra" })).text).toContain("nothing in AGENTS.md matches");
  });

  it("shows the part of a long section that matches", async () => {
    const { text } = await (
      await reader(`## Rules\n${"Be kind.\n\n".repeat(12_000)}Never rebase main.`)
    ).read({ query: "rebase" });
    expect(text).toMatch(/\(part;[\s\S]*Never rebase main/);
    expect(text.length).toBeLessThan(3500);
  });

  it("are all listed and drawn, with a warning past 32 KiB", async () => {
    const { read, call } = await reader({
      ...monorepo,
      "AGENTS.md": "x ".repeat(15_872),
      "packages/web/AGENTS.md": `## Web\n${"y ".repeat(1536)}`,
    });
    expect((await read({ path: "packages/web" })).text).not.toContain("Cut here");
    const { hints } = await call("list_context_sources");
    expect(hints).toContain(
      "Instruction files: AGENTS.md, packages/api/AGENTS.md, packages/web/AGENTS.md.",
    );
    expect(hints.match(/Warning: .*/g)).toEqual([
      expect.stringMatching(/AGENTS.md \+ packages\/web\/AGENTS.md: 34.1 KiB, past the 32 KiB/),
    ]);
    expect((await call("render_context_card")).text).toContain("Start the database first.");
  });
});

describe("other names", () => {
  it("an override replaces AGENTS.md, and the sources say so", async () => {
    const { read, call } = await reader({ "AGENTS.md": "old", "AGENTS.override.md": "new" });
    expect(await read()).toMatchObject({
      text: "new",
      hints: "Read from AGENTS.override.md (replaces AGENTS.md).",
    });
    expect((await call("list_context_sources")).hints).toContain("(replaces AGENTS.md)");
  });

  it(".claude/CLAUDE.md counts, alone or beside CLAUDE.md", async () => {
    const { read, call } = await reader({
      ".claude/CLAUDE.md": "root",
      "a/CLAUDE.md": "one",
      "a/.claude/CLAUDE.md": "two",
    });
    expect(await read()).toMatchObject({ text: "root", hints: "Read from .claude/CLAUDE.md." });
    expect(labelsIn((await read({ path: "a" })).text)).toEqual([
      "a/CLAUDE.md",
      "a/.claude/CLAUDE.md",
      ".claude/CLAUDE.md",
    ]);
    expect(JSON.parse((await call("list_context_sources")).text).context).toMatchObject({
      source: ".claude/CLAUDE.md",
      present: true,
    });
  });

  it("CLAUDE.md counts only without an AGENTS.md, and a linked file only once", async () => {
    const { read, root } = await reader({
      "AGENTS.md": "root",
      "CLAUDE.md": "ignored",
      "a/CLAUDE.md": "for a",
    });
    mkdirSync(join(root, "a/b"));
    symlinkSync("../../AGENTS.md", join(root, "a/b/CLAUDE.md"));
    const { text } = await read({ path: "a/b" });
    expect([text.match(/root/g).length, text.includes("for a"), text.includes("ignored")]).toEqual([
      1,
      true,
      false,
    ]);
  });
});

describe("imports", () => {
  it("are not in code or addresses, and are resolved from the importing file's real folder", async () => {
    const main =
      "@style.md\nMail dev@example.md about @scope/pkg\n\n```\n@x.md\n```\n<!--\n@x.md\n-->\n`@x.md`\n";
    const { read, root } = await reader({
      "docs/main.md": main,
      "docs/style.md": "## Naming\nShort.",
      "docs/x.md": "no",
    });
    symlinkSync("docs/main.md", join(root, "AGENTS.md"));
    const whole = await read();
    expect([whole.text, labelsIn(whole.hints)]).toEqual([
      main,
      ["docs/style.md (imported by AGENTS.md)"],
    ]);
    expect((await read({ section: "naming" })).hints).toContain('"docs/style.md#naming"');
    expect((await read({ section: "docs/style.md#naming" })).text).toBe("## Naming\n\nShort.");
  });

  it.each([
    "See @flow.md for more.",
    "- **@flow.md**",
    "## Steps in @./flow.md#part",
    "> @flow.md <!-- @gone.md --> `@gone.md` \\@gone.md [a](@gone.md) @alice",
  ])("are followed in %s", async (line) => {
    const { hints } = await (await reader({ "AGENTS.md": line, "flow.md": "Go." })).read();
    expect(hints).toBe("===== flow.md (imported by AGENTS.md) =====\nGo.");
  });

  it("take escaped spaces, and say when Claude Code would miss one", async () => {
    const { hints } = await (
      await reader({ "AGENTS.md": "Read @my\\ notes.md and @b.md.", "my notes.md": "", "b.md": "" })
    ).read();
    expect(labelsIn(hints).map((label) => label.split(" (")[0])).toEqual(["my notes.md", "b.md"]);
    expect(hints).toContain("Claude Code does not follow @b.md. in AGENTS.md");
  });

  it("bring in other text files as code, and name those that stay out", async () => {
    const { read, root } = await reader({
      "AGENTS.md": "@README @ci.yml @.env @local.json @logo.png @docs @db.toml @~/mine.md",
      README: "Hello.",
      "ci.yml": "# comment\na: 1\n",
      ".env": "SECRET",
      ".gitignore": "local.json",
      "local.json": "SECRET",
      "logo.png": "SECRET",
      "docs/a.md": "",
      "db.toml": 'SECRET = "postgres://me:x7k2p9@db"',
    });
    git(root, "init");
    const { text, hints } = await read({ path: "." });
    expect(text).toContain("README (imported by AGENTS.md) =====\n```\nHello.\n```");
    expect(text).toContain("```\n# comment\na: 1\n```");
    expect(text + hints).not.toContain("SECRET");
    expect(hints.split("\n").map((note) => /imports (\S+), which is not/.exec(note)?.[1])).toEqual([
      ".env",
      "local.json",
      "logo.png",
      "docs",
      "db.toml",
      "~/mine.md",
    ]);
  });

  it("end at a loop, the project's edge and the depth limit, each with a note", async () => {
    const outside = tempFolder({ "secret.md": "SECRET" });
    const deep = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`d${n}.md`, `@d${n + 1}.md`]));
    const { read, root } = await reader({
      "AGENTS.md": `@a.md\n@${join(outside, "secret.md")}\n@link.md\n@env.md\n@gone.md\n@d1.md`,
      "a.md": "@AGENTS.md",
      ".env": "SECRET",
      ...deep,
    });
    symlinkSync(join(outside, "secret.md"), join(root, "link.md"));
    symlinkSync(".env", join(root, "env.md"));
    const { text, hints } = await read({ path: "." });
    expect(text + hints).not.toContain("SECRET");
    expect(hints.split("\n")).toEqual(
      [
        "in a loop",
        "it is outside",
        "leads outside",
        "not Markdown",
        "no such file",
        "at most 5 deep",
      ].map((note) => expect.stringContaining(note)),
    );
  });
});
