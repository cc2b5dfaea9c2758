import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { connect, ERAS, folderState, serverInvariants } from "@mcp-cards/core/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { workspace } from "../test/support.js";

const CARD = "# A\r\nx\r\n## B 〔一代〕\r\ny\r\n## D [v2]\r\nww\r\n";
const two = () => workspace({ "roles/A.md": CARD, "roles/B.md": "I am B" });
const NO_BLOCKS = { blocks: [], truncated: false };

async function connected(server, era = "legacy") {
  const connection = await connect(server, { era });
  onTestFinished(() => connection.close());
  return connection;
}

test.for(
  serverInvariants(() => {
    const { root, server } = workspace({
      "roles/A.md": CARD,
      "roles/B.md": "b",
      "state/current-role.json": '{"role":"A"}',
    });
    const calls = {
      ...Object.fromEntries(server.tools.map(({ name }) => [name, {}])),
      role_set_current: { name: "B" },
      role_save: { name: "B", content: "new" },
    };
    return { definition: server, calls, state: () => folderState(root) };
  }),
)("$name", ({ check }) => check());

test.each(ERAS)(
  "a %s client gets the exact results, as one block of indented JSON",
  async (era) => {
    const { server } = two();
    expect(server.instructions.length).toBeLessThan(380);
    const { call } = await connected(server, era);
    const text = "【人格】\n# A\nx\n## D\nww";
    const stats = { total: 31, common: 5, v1Only: 6, v2Only: 7, v1: 12, v2: 13 };
    const sections = [
      { heading: "A", mode: "all", injected: true, chars: 5 },
      { heading: "B", mode: "v1", injected: true, chars: 6 },
      { heading: "D", mode: "v2", injected: false, chars: 7 },
    ];
    for (const [name, args, expected] of [
      ["role_list", {}, { roles: ["A", "B"], current: null }],
      ["role_get", {}, null],
      ["role_sections", {}, { sections: [] }],
      ["role_context_render", {}, NO_BLOCKS],
      ["role_set_current", { role: "B" }, { current: "B" }],
      ["role_set_current", { name: " A " }, { current: "A" }],
      ["role_list", {}, { roles: ["A", "B"], current: "A" }],
      ["role_get", {}, { name: "A", content: CARD, chars: 37, stats }],
      ["role_get", { name: "missing" }, null],
      ["role_sections", { mode: "v1" }, { sections }],
      [
        "role_context_render",
        {},
        { blocks: [{ name: "人格", text, chars: 18 }], truncated: false },
      ],
      ["role_clear_current", {}, { current: null }],
      ["role_get", {}, null],
    ]) {
      const { content, structuredContent } = await call(name, args);
      expect(content).toEqual([{ type: "text", text: JSON.stringify(expected, null, 2) }]);
      expect(structuredContent).toBeUndefined();
    }
  },
);

describe("reading", () => {
  test("the list holds Markdown files in any script, in Chinese order", async () => {
    const files = [
      "张三.md",
      "阿狸.md",
      "李四.MD",
      "Zoe\u0308 B.md",
      ".hidden.md",
      "a.txt",
      "sub.md/x.md",
    ];
    const { call, persona } = workspace(
      Object.fromEntries(files.map((file) => [`roles/${file}`, "x"])),
    );
    expect((await call("role_list")).roles).toEqual(["阿狸", "李四", "张三", "Zoe\u0308 B"]);
    for (const name of ["李四", "Zoë B"]) expect(await persona({ name })).toBe("【人格】\nx");
  });

  test("an empty card, or one that filters to nothing, gives the empty result", async () => {
    const { call } = workspace({ "roles/empty.md": "", "roles/old.md": "# A [v1]\nx" });
    expect(await call("role_get", { name: "empty" })).toBeNull();
    expect(await call("role_context_render", { name: "old" })).toEqual(NO_BLOCKS);
  });

  test("a card rewritten at the same size and time is served anew", async () => {
    const { persona, write, path } = two();
    for (const text of ["one", "two"]) {
      write("roles/B.md", text);
      utimesSync(path("roles/B.md"), 1000, 1000);
      expect(await persona({ name: "B" })).toBe(`【人格】\n${text}`);
    }
  });

  test.each([
    ["UTF-8 with a mark", Buffer.from(`\ufeff${CARD}`)],
    ["UTF-16LE", Buffer.from(`\ufeff${CARD}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\ufeff${CARD}`, "utf16le").swap16()],
  ])("%s reads like a clean card", async (_, bytes) => {
    const { call, write } = two();
    write("roles/B.md", bytes);
    expect(await call("role_get", { name: "B" })).toEqual({
      ...(await call("role_get", { name: "A" })),
      name: "B",
    });
  });

  test("a GBK card, an oversized one and a path are refused with their cause", async () => {
    const { persona } = workspace({
      "roles/gbk.md": Buffer.from("2320d0a1d3ea", "hex"),
      "roles/big.md": "x".repeat(2 ** 21 + 1),
      "roles/x.md": "inside",
      "x.md": "outside",
    });
    await expect(persona({ name: "gbk" })).rejects.toMatchObject({
      next: expect.stringContaining("GBK"),
    });
    await expect(persona({ name: "big" })).rejects.toThrow("over the limit of 2 MiB");
    await expect(persona({ name: "../x" })).rejects.toThrow("cannot be a role name");
    await expect(persona({ recent: "x".repeat(200_001) })).rejects.toThrow(
      "recent: over the limit",
    );
    await expect(persona({ maxChars: 0 })).rejects.toThrow("maxChars");
  });

  test("among 1,000 roles, an unknown name gets a short list with the nearest first", async () => {
    const files = Array.from({ length: 1000 }, (_, n) => [`roles/role${n}.md`, "x"]);
    const { call } = workspace(Object.fromEntries(files));
    expect((await call("role_list")).roles).toHaveLength(1000);
    await expect(call("role_set_current", { name: "LE999" })).rejects.toMatchObject({
      next: expect.stringMatching(/^Choose one of: role999, .{1,300}\(\+970\)\.$/),
    });
  });
});

describe("the current role", () => {
  test("is one private line that can be edited by hand", async () => {
    const { call, read, write, path } = two();
    await call("role_set_current", { name: "A" });
    expect(read("state/current-role.json")).toMatch(/^\{"role":"A","updatedAt":\d{13}\}\n$/);
    if (process.platform !== "win32")
      expect(statSync(path("state/current-role.json")).mode & 0o777).toBe(0o600);
    write("state/current-role.json", '\ufeff{"role":"B"}\r\n');
    expect((await call("role_list")).current).toBe("B");
    await call("role_clear_current");
    expect(JSON.parse(read("state/current-role.json")).role).toBe("");
  });

  test("is none when its file is damaged, and the damaged text is kept", async () => {
    const { call, outcome, read, write } = workspace({ "roles/A.md": "a", "state/x": "" });
    write("state/current-role.json", '{"role":"A",\n}');
    const { text, hints } = await outcome("role_list");
    expect([JSON.parse(text).current, hints]).toEqual([null, [expect.stringContaining("line 2")]]);
    await call("role_set_current", { name: "A" });
    expect(read("state/history/current-role.json/0001.json")).toBe('{"role":"A",\n}');
  });

  test.each(["c1", "__proto__", "../群 1", 123456])(
    "of conversation %j is its own",
    async (conversation) => {
      const { call, outcome } = two();
      const current = async (id) => (await call("role_list", { conversation: id })).current;
      await call("role_set_current", { name: "A" });
      expect(await current(conversation)).toBe("A");
      await call("role_set_current", { name: "B", conversation });
      expect([
        await current(String(conversation)),
        await current("other"),
        await current(),
      ]).toEqual(["B", "A", "A"]);
      for (const tool of ["role_get", "role_sections", "role_context_render"]) {
        expect(await call(tool, { conversation })).toEqual(await call(tool, { name: "B" }));
      }
      expect((await outcome("role_clear_current", { conversation })).hints[0]).toContain(
        'global role, "A"',
      );
      expect(await current(conversation)).toBe("A");
    },
  );

  test("gives a notice once its card is deleted, and never another role", async () => {
    const { call, outcome, path } = two();
    await call("role_set_current", { name: "A" });
    await call("role_set_current", { name: "B", conversation: "c" });
    rmSync(path("roles/B.md"));
    for (const [tool, empty] of Object.entries({
      role_context_render: NO_BLOCKS,
      role_get: null,
      role_sections: { sections: [] },
      role_list: { roles: ["A"], current: null },
    })) {
      const { text, hints } = await outcome(tool, { conversation: "c" });
      expect([JSON.parse(text), hints]).toEqual([
        empty,
        [expect.stringContaining('"B", but its card is missing')],
      ]);
    }
  });

  test("of conversations is never written over a damaged file", async () => {
    const { call, read } = workspace({ "roles/A.md": "a", "state/conversations.json": '{\n"c": ' });
    await expect(call("role_set_current", { name: "A", conversation: "d" })).rejects.toThrow(
      "line 2",
    );
    expect(read("state/conversations.json")).toBe('{\n"c": ');
  });
});

describe("role_save", () => {
  test("creates, replaces, and keeps the last fifty texts", async () => {
    const { call, persona, path } = workspace();
    const save = (content) => call("role_save", { name: "小雨", content });
    expect(await save("first")).toEqual({ name: "小雨", created: true, chars: 5, previous: null });
    const { created, previous } = await save("second");
    expect([created, readFileSync(previous, "utf8")]).toEqual([false, "first"]);
    expect(await persona({ name: "小雨" })).toBe("【人格】\nsecond");
    for (let n = 0; n < 50; n++) await save(`text ${n}`);
    expect(readdirSync(path("state/history/小雨.md"))).toHaveLength(50);
    expect(existsSync(previous)).toBe(false);
  });

  test.each([
    ["../x", "x", "cannot be a role name"],
    ["CON", "x", /device|cannot be/],
    ["a", "x", 'already a card named "A"'],
    ["A", " \n", "empty"],
    ["A", "雨".repeat(700_000), "over the limit"],
  ])("refuses %s and changes nothing (%#)", async (name, content, message) => {
    const { call, root } = two();
    const before = folderState(root);
    await expect(call("role_save", { name, content })).rejects.toThrow(message);
    expect(folderState(root)).toEqual(before);
  });

  test("does not give a new card the lorebook of a deleted one", async () => {
    const stale = {
      name: "A",
      character_book: { entries: [{ constant: true, content: "stale" }] },
    };
    const { call, persona } = workspace({ "roles/A.card.json": JSON.stringify(stale) });
    await call("role_save", { name: "A", content: "new" });
    expect(await persona({ name: "A" })).toBe("【人格】\nnew");
  });
});

test.each(ERAS)("a %s host is offered personas as a prompt, with completion", async (era) => {
  const { server, call } = two();
  const { client } = await connected(server, era);
  const get = async (args) =>
    (await client.getPrompt({ name: "persona", arguments: args })).messages[0].content.text;
  expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual(["persona"]);
  const ref = { type: "ref/prompt", name: "persona" };
  expect(
    (await client.complete({ ref, argument: { name: "name", value: "b" } })).completion.values,
  ).toEqual(["B"]);
  expect(await get({ name: "A", mode: "v1" })).toMatch(/\n\n【人格】\n# A\nx\n## B\ny$/);
  await expect(get({})).rejects.toThrow("No role is current");
  await expect(get({ name: "C" })).rejects.toThrow("Choose one of: A, B");
  await expect(get({ name: "A", mode: "v3" })).rejects.toThrow("v1 or v2");
  await call("role_set_current", { name: "B" });
  expect(await get({ name: "", conversation: "" })).toContain("I am B");
});

describe("settings", () => {
  test("messages follow the locale, and wire values do not", async () => {
    const { call } = two();
    const english = await call("role_sections", { name: "B" });
    vi.stubEnv("ROLECARD_MCP_LANG", "");
    vi.stubEnv("LC_ALL", "zh_CN.UTF-8");
    await expect(call("role_set_current", { name: "C" })).rejects.toThrow(
      "角色不存在：C（可用角色：A、B）",
    );
    await expect(call("role_set_current", { name: " " })).rejects.toThrow("角色名不能为空");
    expect(await call("role_sections", { name: "B" })).toEqual(english);
    vi.stubEnv("LC_ALL", "de_DE.UTF-8");
    await expect(call("role_set_current", { name: "C" })).rejects.toThrow(
      'No role card is named "C"',
    );
  });

  test.each(["", "roles"])(
    "ROLECARD_MCP_DATA_DIR can name the cards' folder or its parent (%j)",
    async (part) => {
      const { call, root } = two();
      vi.stubEnv("ROLECARD_MCP_ROLES_DIR", "");
      vi.stubEnv("ROLECARD_MCP_DATA_DIR", join(root, part));
      expect((await call("role_list")).roles).toEqual(["A", "B"]);
    },
  );

  test("nothing is touched before a tool runs", () => {
    expect(readdirSync(workspace().root)).toEqual([]);
  });
});
