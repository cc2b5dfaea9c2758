import { folderState } from "@mcp-cards/core/testing";
import { expect, test, vi } from "vitest";
import { rolecard, workspace } from "../../test/support.js";

const bridge = (more = {}) =>
  workspace({
    "qq/roles/A.md": "theirs",
    "qq/roles/小雨.md": "rain",
    "qq/roles/gbk.md": Buffer.from("d0a1d3ea", "hex").reverse(),
    "qq/roles/README.md": "no",
    "qq/roles/x.txt": "no",
    "qq/state/current-role.json": '{"role":"小雨"}',
    ...more,
  });

async function migrate(...args) {
  const { stdout, status } = await rolecard("migrate", ...args);
  return { status, ...JSON.parse(stdout.slice(0, stdout.lastIndexOf("\n}") + 2)) };
}

test("cards and the current role are copied, with a copy beside each source", async () => {
  const { path, call, read } = bridge();
  vi.stubEnv("QQ_BRIDGE_DIR", path("qq"));
  expect(await migrate()).toEqual({
    status: 0,
    sourceRoles: path("qq/roles"),
    roles: {
      copied: ["A.md", "小雨.md"],
      skipped: ["README.md: not a card", expect.stringContaining("GBK"), "x.txt: not a card"],
    },
    currentRole: "小雨",
    backups: [path("qq/roles/A.md.bak"), path("qq/roles/小雨.md.bak")],
    dryRun: false,
  });
  expect(await call("role_list")).toEqual({ roles: ["小雨", "A"], current: "小雨" });
  expect(read("qq/roles/A.md.bak")).toBe("theirs");
});

test("a dry run reports the same and writes nothing", async () => {
  const { path, root } = bridge();
  const before = folderState(root);
  expect(await migrate(`--source=${path("qq")}`, "--dry-run")).toMatchObject({
    roles: { copied: ["A.md", "小雨.md"] },
    currentRole: "小雨",
    dryRun: true,
  });
  expect(folderState(root)).toEqual(before);
});

test("only --force replaces a card or the current role", async () => {
  const { path, read } = bridge({ "r/A.md": "mine", "s/current-role.json": '{"role":"A"}' });
  const flags = ["--source", path("qq"), "--roles-dir", path("r"), "--state-dir", path("s")];
  const state = () => [read("r/A.md"), JSON.parse(read("s/current-role.json")).role];
  expect((await migrate(...flags)).currentRole).toBeNull();
  expect(state()).toEqual(["mine", "A"]);
  await migrate(...flags, "--force");
  expect([...state(), read("s/history/A.md/0001.md")]).toEqual(["theirs", "小雨", "mine"]);
});

test("a missing source fails", async () => {
  const { path } = workspace();
  expect(await migrate("--source", path("qq"))).toMatchObject({
    status: 1,
    error: expect.stringContaining("--source"),
  });
});
