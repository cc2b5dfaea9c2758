import { existsSync, readdirSync, rmSync } from "node:fs";
import { folderState } from "@mcp-cards/core/testing";
import { expect, test } from "vitest";
import { rolecard, workspace } from "../../test/support.js";

const backups = async () =>
  (await rolecard("restore", "--list")).stdout.split("\n").filter(Boolean);

test("a backup is one flat folder of cards and choices, with the token beside it", async () => {
  const { path, read } = workspace({
    "roles/A.md": "a",
    "roles/A.card.json": "{}",
    "roles/ReadMe.md": "no",
    "roles/notes.txt": "no",
    "state/current-role.json": "{}",
    "state/conversations.json": "{}",
    "state/http-token": "t",
  });
  await rolecard("backup");
  const [name] = await backups();
  expect(name).toMatch(/^roles-\d{8}-\d{6}$/);
  expect(readdirSync(path(`state/backups/${name}`)).sort()).toEqual([
    "A.card.json",
    "A.md",
    "conversations.json",
    "current-role.json",
  ]);
  expect(read("state/backups/http-token.bak")).toBe("t");
});

test("a backup of many cards has every one", async () => {
  const cards = Array.from({ length: 70 }, (_, n) => [`roles/${n}.md`, `card ${n}`]);
  const { path } = workspace(Object.fromEntries(cards));
  await rolecard("backup");
  const [name] = await backups();
  expect(folderState(path(`state/backups/${name}`))).toEqual(folderState(path("roles")));
});

test("the seven newest are kept, and other folders are left alone", async () => {
  const { write, read } = workspace({ "roles/A.md": "", "state/backups/mine/x": "x" });
  for (let n = 1; n <= 9; n++) {
    write("roles/A.md", `${n}`);
    await rolecard("backup");
  }
  expect((await backups()).map((name) => read(`state/backups/${name}/A.md`)).join("")).toBe(
    "9876543",
  );
  expect(read("state/backups/mine/x")).toBe("x");
});

test("with no cards there is nothing to back up or restore", async () => {
  const { path } = workspace();
  expect((await rolecard("backup")).status).toBe(0);
  expect(await rolecard("restore")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no backup"),
  });
  expect(existsSync(path("state"))).toBe(false);
});

test("restore brings back cards and choices, and loses nothing newer", async () => {
  const { call, write, read, path } = workspace({ "roles/A.md": "a", "roles/B.md": "b" });
  await call("role_set_current", { name: "A" });
  await call("role_set_current", { name: "B", conversation: "c" });
  await rolecard("backup");
  write("roles/A.md", "edited");
  write("roles/A.card.json", "{}");
  write("roles/C.md", "new");
  rmSync(path("roles/B.md"));
  await call("role_set_current", { name: "C" });
  await call("role_clear_current", { conversation: "c" });

  expect((await rolecard("restore")).status).toBe(0);
  expect(folderState(path("roles"))).toEqual({ "A.md": "a", "B.md": "b", "C.md": "new" });
  expect([
    (await call("role_list")).current,
    (await call("role_list", { conversation: "c" })).current,
  ]).toEqual(["A", "B"]);
  await rolecard("restore", "--role", "A", "--previous");
  expect(read("roles/A.md")).toBe("edited");
});

test("restore takes one card from a named backup", async () => {
  const { write, path } = workspace({ "roles/A.md": "a1", "roles/B.md": "b1" });
  await rolecard("backup");
  write("roles/A.md", "a2");
  write("roles/B.md", "b2");
  await rolecard("backup");
  const [, older] = await backups();
  await rolecard("restore", older, "--role", "A");
  for (const [status, ...args] of [
    [1, "../../roles"],
    [1, "--role", "C"],
    [1, "--role", "B", "--previous"],
    [2, "--previous"],
  ]) {
    expect((await rolecard("restore", ...args)).status).toBe(status);
  }
  expect(folderState(path("roles"))).toEqual({ "A.md": "a1", "B.md": "b2" });
});
