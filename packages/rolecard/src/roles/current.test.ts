import { rmSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { NO_BLOCKS, two, workspace } from "../../test/support.js";

describe("the current role", () => {
  test("is one private line that can be edited by hand", async () => {
    const { call, read, write, path } = two();
    await call("role_set_current", { name: "A" });
    expect(read("state/current-role.json")).toMatch(/^\{"role":"A","updatedAt":\d{13}\}\n$/);
    if (process.platform !== "win32")
      expect(statSync(path("state/current-role.json")).mode & 0o777).toBe(0o600);
    write("state/current-role.json", '\ufeff{"role":"B"}\r\n');
    expect((await call("role_list")).current).toBe("B");
    write("state/current-role.json", '{"role":"../roles/B"}');
    expect(await call("role_get")).toBeNull();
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
