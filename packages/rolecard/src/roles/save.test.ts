import { existsSync, readdirSync, readFileSync } from "node:fs";
import { folderState } from "@mcp-cards/core/testing";
import { describe, expect, test } from "vitest";
import { two, workspace } from "../../test/support.js";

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
    ["A", "x\n".repeat(100_000), "100000 lines"],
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
