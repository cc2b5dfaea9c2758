import { expect, test } from "vitest";
import { imported, v3, workspace } from "../../test/support.js";

test.each(["【一代】", "［v1］", "〖1代〗", "（Ｖ１）", "[１代]", "【 一 代 】"])(
  "%s marks a section",
  async (marker) => {
    const { persona } = workspace({ "roles/A.md": `# A\n## R ${marker}\nold\n## S 【二代】\nnew` });
    expect(await persona({ name: "A" })).toBe("【人格】\n# A\n## S\nnew");
    expect(await persona({ name: "A", mode: "v1" })).toBe("【人格】\n# A\n## R\nold");
  },
);

test("an imported character's own brackets mark nothing, and those added later do", async () => {
  const { persona, read, write } = await imported(
    v3({ name: "Ann", description: "## 【一代】\nMum" }),
  );
  write("roles/Ann.md", `${read("roles/Ann.md")}\n## Mine 【一代】\nold`);
  expect(await persona({ name: "Ann" })).toMatch(/## 【一代】\nMum$/);
});
