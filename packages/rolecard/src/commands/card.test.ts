import { expect, test, vi } from "vitest";
import { imported, rolecard, v2, workspace } from "../../test/support.js";
import { blankPng, pngWithCards } from "../character-cards/png.js";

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

async function drawn(role: string | Uint8Array) {
  workspace({ "roles/A.md": role });
  return (await rolecard("card", "A", "--stdout")).stdout;
}

test.each([
  [
    "- **Calm** in storms\n- Kind",
    "Calm in storms · Kind",
    "<li><strong>Calm</strong> in storms</li>",
  ],
  ["> The sea *keeps* its own.", "The sea keeps its own.", "<em>keeps</em>"],
  ["---\nmood: 'calm'\n---\n# Ann\n\nKeeps the light.", "Keeps the light.", ">calm</dd>"],
])("a role that starts as %j shows no raw marks", async (role, front, back) => {
  const page = await drawn(role);
  expect(page).toContain(`<p class="one-liner"><bdi>${front}</bdi>`);
  expect(page).toContain(back);
  expect(page).not.toContain("---");
});

test.each(["", "<START>\n"])("lines of dialogue stay apart after %j", async (start) => {
  const page = await drawn(`# Ann\n\n## Example dialogue\n\n${start}Bo: Hi\nAnn: *nods*\nBo: Bye`);
  expect(page).toContain("Bo: Hi<br>\nAnn: <em>nods</em><br>\nBo: Bye");
});

test.each([
  ["en", "Hi"],
  ["en", "You are a careful reviewer. You read every line, and you say what is wrong with it."],
  [
    "es",
    "Eres una farera tranquila que cuida la luz cada noche y habla muy poco con los viajeros.",
  ],
  ["zh", "你是一位资深的 TypeScript 工程师，回答要简洁。"],
  ["ja", "あなたは灯台を守る静かな人です。"],
  ["ko", "당신은 등대를 지키는 조용한 사람입니다."],
])("the page's language is %s for %j", async (lang, text) => {
  expect(await drawn(`# A\n\n${text}`)).toContain(`<html lang="${lang}">`);
});

test("a project's role shows its own picture, not that of the person's role of that name", async () => {
  const { path } = workspace({
    "roles/Ann.md": "Mine.",
    "roles/Ann.card.png": "not this one",
    "p/.agents/roles/Ann.md": "The project's.",
    "p/.agents/roles/Ann.card.png": blankPng(),
  });
  vi.stubEnv("ROLECARD_MCP_PROJECT", path("p"));
  const { stdout } = await rolecard("card", "project:Ann", "--stdout");
  expect(stdout).toContain(`src="data:image/png;base64,${blankPng().toString("base64")}"`);
});

test("the picture is shown without the character that is stored in it", async () => {
  const png = pngWithCards(blankPng(), { chara: v2({ name: "Ann", description: "Hi" }) }, "");
  const { path, write } = workspace({ "in.png": png });
  await rolecard("import", path("in.png"));
  const { stdout } = await rolecard("card", "Ann", "--stdout");
  expect(stdout).toContain(`src="data:image/png;base64,${blankPng().toString("base64")}"`);

  write("roles/Ann.card.png", png.subarray(0, 60));
  const damaged = await rolecard("card", "Ann", "--stdout");
  expect([damaged.status, damaged.stdout.includes("<img")]).toEqual([0, false]);
  expect(damaged.stderr).toContain("cut short");
});
