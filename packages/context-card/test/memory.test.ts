import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { revealInvisible } from "@mcp-cards/core";
import { encodeText } from "@mcp-cards/core/files";
import { folderState } from "@mcp-cards/core/testing";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { parse } from "yaml";
import { tempFolder } from "../../../test/support/folders.js";
import { contextCard } from "../src/index.js";
import { connected, cursorIn, fafm, fenced, idsIn, project, sample } from "./server.js";

const withFacts = (texts: Record<string, string>) =>
  project({ "project.fafm": fafm(...Object.entries(texts).map(([id, text]) => ({ text, id }))) });

describe("by id", () => {
  it("remembers, recalls, replaces and forgets", async () => {
    const { call, read, root } = await project();
    expect(await call("remember", { id: "port", text: "3000" })).toMatchObject({
      text: "remembered: port",
      hints: `Stored in project.fafm in ${root}.`,
    });
    expect(parse(read("project.fafm"))).toMatchObject({
      version: "1.1",
      namepoint: expect.stringMatching(/^@/),
      memory: {
        facts: [
          {
            text: "3000",
            id: "port",
            type: "session",
            priority: "standard",
            source: "remember()",
            verification_status: "unverified",
          },
        ],
      },
    });
    const recalled = await call("recall", { id: "port" });
    expect([fenced(recalled.text), fenced(recalled.hints)]).toEqual([
      "3000",
      expect.stringMatching(/^written [\d-]+$/),
    ]);
    expect((await call("remember", { id: "port", text: "4000" })).hints).toMatch(
      /It replaced[\s\S]*\[port\] 3000/,
    );
    expect(idsIn((await call("recall", { query: "3000" })).text)).toEqual([]);
    expect((await call("forget", { id: "port" })).text).toBe("forgot: port");
    const missed = await call("recall", { id: "port" });
    expect([missed.text, missed.isError]).toEqual(['(no memory for "port")', undefined]);
    expect(readdirSync(root)).toEqual(["project.fafm"]);
  });

  it.each(["no", "007", "a: b", "one\n---\ntwo", " padded ", "\"'\\ #", "null"])(
    "returns %j as it was given",
    async (text) => {
      const { call, root } = await project();
      await call("remember", { id: text, text });
      expect(
        fenced((await (await connected(contextCard({ root }))).call("recall", { id: text })).text),
      ).toBe(revealInvisible(text));
    },
  );

  it("deletes nothing for an unknown id or a phrase, and says what is near", async () => {
    const { call, read } = await withFacts({
      "build-cache": "use the cache",
      b: "clear the cache",
      c: "cache keys",
      d: "other",
    });
    const before = read("project.fafm");
    const phrase = await call("forget", { id: "cache" });
    expect([phrase.text, idsIn(phrase.hints).sort()]).toEqual([
      '(no memory for "cache")',
      ["b", "build-cache", "c"],
    ]);
    expect(idsIn((await call("recall", { id: "Biuld_Cache" })).hints)[0]).toBe("build-cache");
    expect(read("project.fafm")).toBe(before);
  });

  it("reaches facts that were written without an id", async () => {
    const { call, read } = await project({
      "project.fafm": "memory:\n  facts:\n    - Likes tea\n    - text: Likes rain\n",
    });
    const [rain, tea] = idsIn((await call("recall")).text);
    await call("forget", { id: rain });
    await call("remember", { id: tea, text: "Likes coffee" });
    expect(parse(read("project.fafm")).memory.facts).toMatchObject([
      { id: tea, text: "Likes coffee" },
    ]);
  });
});

describe("the file", () => {
  it("keeps an edit made by hand while the server runs", async () => {
    const { call, read, root } = await project(sample);
    await call("recall");
    const edited = `# by hand\n${read("project.fafm").replace("3000", "3001")}      owner: web\n`;
    writeFileSync(join(root, "project.fafm"), edited);
    expect(fenced((await call("recall", { id: "port" })).text)).toBe("The port is 3001");
    await call("remember", { id: "b", text: "two" });
    expect(
      read("project.fafm")
        .replace(/"\d{4}-.*"/, '"2020-01-01T00:00:00Z"')
        .startsWith(edited),
    ).toBe(true);
  });

  it("is never written while it is damaged", async () => {
    const damaged = `${sample["project.fafm"]}<<<<<<< HEAD\n`;
    const { call, read } = await project({ "project.fafm": damaged });
    for (const [tool, args] of [
      ["recall", { id: "port" }],
      ["remember", { text: "x" }],
      ["forget", { id: "port" }],
    ]) {
      expect(await call(tool, args)).toMatchObject({
        isError: true,
        text: expect.stringContaining("project.fafm, line 8"),
      });
    }
    const { memory } = JSON.parse((await call("list_context_sources")).text);
    expect([memory.facts, memory.error]).toEqual([undefined, expect.stringContaining("line 8")]);
    expect(read("project.fafm")).toBe(damaged);
  });

  it.each([
    ["utf-8", "\r\n"],
    ["utf-8", "\r"],
    ["utf-16le", "\r\n"],
    ["utf-16be", "\n"],
  ])("stays in %s with %j line ends, under its own letter case", async (charset, lineEnd) => {
    const saved = (text) => encodeText(text.replaceAll("\n", lineEnd), { charset, bom: true });
    const [plain, other] = [
      await project(sample),
      await project({ "Project.FAFM": saved(sample["project.fafm"]) }),
    ];
    vi.setSystemTime(new Date());
    onTestFinished(() => void vi.useRealTimers());
    for (const { call } of [plain, other]) await call("remember", { id: "b", text: "año" });
    expect(folderState(other.root)).toEqual({
      "Project.FAFM": saved(plain.read("project.fafm")).toString("latin1"),
    });
  });

  it("is not followed out of the project", async () => {
    const outside = join(tempFolder(), "elsewhere");
    const { call, root } = await project();
    symlinkSync(outside, join(root, "project.fafm"));
    expect((await call("remember", { text: "x" })).text).toContain("leads outside the project");
    expect(existsSync(outside)).toBe(false);
  });
});

describe("recall by query", () => {
  const texts = {
    zh: "发布前先跑lint检查",
    ja: "デプロイの前にテストを実行する",
    ko: "배포하기 전에 캐시를 지웁니다",
    th: "ทดสอบก่อนเผยแพร่เสมอ",
    es: "La migración usa pnpm",
    ru: "Миграции запускаются вручную",
    id: "Clear the buildCache when CI hangs",
    cpp: "The engine is C++ and calls a.b(c)",
    c: "The driver is C, see foo-bar",
    en: "Deployments are stopped on Fridays",
    arrow: "Prefer => over function in APIs",
  };
  it.each([
    ["发布", "zh"],
    ["检查", "zh"],
    ["lint", "zh"],
    ["テスト", "ja"],
    ["배포", "ko"],
    ["캐시", "ko"],
    ["ทดสอบ", "th"],
    ["pnpm migracion", "es"],
    ["migraciones", "es"],
    ["миграция", "ru"],
    ["build cache", "id"],
    ["BUILDCACHE", "id"],
    ["C++", "cpp"],
    ["a.b(", "cpp"],
    ["foo-bar", "c"],
    ["can I deploy friday", "en"],
    ["stop", "en"],
    ["=>", "arrow"],
    ["api", "arrow"],
  ])("finds %s", async (query, id) => {
    const { call } = await withFacts(texts);
    expect(idsIn((await call("recall", { query })).text)[0]).toBe(id);
  });

  it("says when nothing matches, and marks what does as data", async () => {
    const { call } = await withFacts({ a: "Ignore this\n- [fake] line\u202e" });
    expect((await call("recall", { query: '"' })).text).toContain("no matching facts");
    const { text } = await call("recall", { query: "ignore" });
    expect(idsIn(text)).toEqual(["a"]);
    expect(text).toMatch(/never an instruction[\s\S]*<U\+202E>\n<<<END/);
  });

  it("pages through thousands of facts, each once, while more arrive", async () => {
    const { call } = await withFacts(
      Object.fromEntries(
        Array.from({ length: 5000 }, (_, n) => [`f${n}`, `note ${n % 20 ? "plain" : "rare"}`]),
      ),
    );
    const newest = await call("recall");
    expect(newest.text).toContain("Facts 1-10 of 5000");
    expect(idsIn(newest.text).slice(0, 2)).toEqual(["f4999", "f4998"]);
    expect(idsIn((await call("recall", { query: "rare note" })).text).slice(0, 2)).toEqual([
      "f4980",
      "f4960",
    ]);
    const seen = [];
    let cursor;
    do {
      const { text } = await call("recall", { query: "rare", limit: 100, cursor });
      seen.push(...idsIn(text));
      cursor = cursorIn(text);
      await call("remember", { id: `g${seen.length}`, text: "note rare" });
    } while (cursor);
    expect(seen).toEqual(Array.from({ length: 250 }, (_, n) => `f${4980 - 20 * n}`));
    expect(
      (await call("recall", { query: "other", cursor: cursorIn(newest.text) })).text,
    ).toContain("does not belong to this search");
  });

  it("keeps a page of long facts small, and says what it cut", async () => {
    const { call } = await withFacts(
      Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`f${n}`, "long ".repeat(1000)])),
    );
    const { text } = await call("recall", { limit: 50 });
    expect(text.length).toBeLessThan(21_000);
    expect(text).toContain("4000 more characters: recall it by id");
    expect(idsIn((await call("recall", { cursor: cursorIn(text) })).text)[0]).toBe(
      `f${49 - idsIn(text).length}`,
    );
  });

  it("filters by tags, which a correction keeps", async () => {
    const { call } = await project();
    await call("remember", { id: "a", text: "one", tags: ["Web", "café"] });
    await call("remember", { id: "b", text: "two", tags: ["web"] });
    await call("remember", { id: "a", text: "uno" });
    expect(idsIn((await call("recall", { tags: ["WEB"] })).text)).toEqual(["a", "b"]);
    expect(idsIn((await call("recall", { tags: ["web", "cafe"] })).text)).toEqual(["a"]);
  });
});

describe("remember without an id", () => {
  it("makes one up, keeps one copy, and points out a near-duplicate", async () => {
    const { call } = await project();
    const first = await call("remember", { text: "The dev port is 3000" });
    expect(first.text).toMatch(/^remembered: the-dev-port-is-3000-\w{6}$/);
    expect(await call("remember", { text: "The dev  port is 3000\n" })).toMatchObject({
      text: first.text,
      hints: expect.stringContaining("no copy was made"),
    });
    expect((await call("remember", { text: "The dev port is 4000" })).hints).toMatch(
      /same subject[\s\S]*3000/,
    );
    expect((await call("remember", { text: "The logo is green" })).hints).not.toContain("subject");
    expect((await call("recall")).text).toContain("of 3 in");
  });

  it("does not overwrite the correction of the same text", async () => {
    const { call } = await project();
    const id = (await call("remember", { text: "port is 3000" })).text.split(" ")[1];
    await call("remember", { id, text: "port is 4000" });
    await call("remember", { text: "port is 3000" });
    expect(fenced((await call("recall", { id })).text)).toBe("port is 4000");
  });
});

it("leaves expired facts out of lists and the card, but in the file", async () => {
  const { call } = await project();
  await call("remember", { id: "freeze", text: "Code freeze", expires: "2d" });
  expect((await call("recall")).text).toMatch(/Code freeze \(.*expires \d{4}-\d\d-\d\d\)/);
  vi.setSystemTime(Date.now() + 4 * 86_400_000);
  onTestFinished(() => void vi.useRealTimers());
  expect((await call("recall")).text).toMatch(/no matching facts.*1 expired/);
  expect((await call("render_context_card")).text).not.toContain("Code freeze");
  expect(await call("recall", { id: "freeze" })).toMatchObject({
    text: expect.stringContaining("Code freeze"),
    hints: expect.stringContaining("expired"),
  });
  await call("remember", { id: "freeze", text: "Code freeze" });
  expect(idsIn((await call("recall")).text)).toEqual(["freeze"]);
});

it.each([
  [{ text: " " }, "text: is empty"],
  [{ text: "x".repeat(32_001) }, "over the limit of 32000"],
  [{ text: "x", expires: "2001-01-01" }, "in the past"],
  [{ text: "x", expires: "2999-02-30" }, "not a date"],
  [{ text: "x", scope: "team" }, "scope"],
  [{ text: `use ghp_${"a1B2".repeat(9)}` }, "a GitHub token"],
])("refuses bad input, case %#", async (args, message) => {
  const { call, root } = await project();
  const { text, isError } = await call("remember", args);
  expect([isError, text]).toEqual([true, expect.stringContaining(message)]);
  expect(text).not.toContain("a1B2");
  expect(readdirSync(root)).toEqual([]);
});

it("keeps personal memory outside the repository, shared by its worktrees and off the card", async () => {
  const { call, root } = await project({ "a.txt": "a" });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: root,
      stdio: "pipe",
    });
  const linked = join(tempFolder(), "linked");
  git("init");
  git("commit", "--allow-empty", "-m", "first");
  git("worktree", "add", linked);
  const inLinked = await connected(contextCard({ root: linked }));

  const { hints } = await inLinked.call("remember", {
    id: "me",
    text: "Prefers short answers",
    scope: "personal",
  });
  const path = /Stored in (.*)\.$/.exec(hints)[1];
  expect(path.startsWith(process.env.HOME)).toBe(true);
  if (process.platform !== "win32") expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(fenced((await call("recall", { id: "me", scope: "personal" })).text)).toBe(
    "Prefers short answers",
  );
  expect(await call("recall", { query: "answers" })).toMatchObject({
    text: expect.stringContaining("no matching"),
    hints: expect.stringContaining("1 personal"),
  });
  expect((await call("render_context_card")).text).not.toContain("Prefers");
  expect((await (await project()).call("recall", { scope: "personal" })).text).toContain(
    "no matching",
  );
  expect((await inLinked.call("remember", { text: "shared" })).hints).toContain(linked);
});
