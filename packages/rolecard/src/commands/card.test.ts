import { expect, test } from "vitest";
import { imported, rolecard, v2, workspace } from "../../test/support.js";

test("an imported role is drawn with its text inert", async () => {
  const description = "{{char}} keeps the light. <img src=x onerror=alert(1)>";
  const { path, read } = await imported(
    v2({ name: "Ann", description, tags: ["sea"], creator: "Maker" }),
  );
  await rolecard("card", "Ann", "-o", path("ann.html"), "--accent", "#0f766e");
  for (const part of ["<!doctype html>", "Ann keeps the light.", "sea", "Maker", "#0f766e"]) {
    expect(read("ann.html")).toContain(part);
  }
  expect(read("ann.html")).not.toContain("<img");
});

test("the current role is drawn for one mode, and never over a card", async () => {
  const { call, path, read } = workspace({ "roles/A.md": "# Bo\nHello\n## Older [v1]\nx" });
  await call("role_set_current", { name: "A" });
  expect((await rolecard("card", "--stdout")).stdout).not.toContain("Older");
  expect((await rolecard("card", "--format", "markdown", "--mode", "v1")).stdout).toContain(
    "Older",
  );
  expect((await rolecard("card", "--format", "markdown", "-o", path("roles/A.md"))).status).toBe(2);
  expect(read("roles/A.md")).toContain("[v1]");
});
