import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { two, workspace } from "../test/support.js";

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
