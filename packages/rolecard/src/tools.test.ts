import { utimesSync } from "node:fs";
import { ERAS, folderState, serverInvariants } from "@mcp-cards/core/testing";
import { describe, expect, test } from "vitest";
import { CARD, connected, NO_BLOCKS, two, workspace } from "../test/support.js";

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
