import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { rolecard, workspace } from "../../test/support.js";

const WEB = "dsh/profiles/web/cordis.patch.yml";
const dsh = (...args) => rolecard("install-dsh", ...args);

test("installing, checking and removing change no byte outside the block", async () => {
  const original = "\ufeff# mine  \r\n- id: x\r\n  key: !!js process.env.KEY\r\n\r\n";
  const { read, write } = workspace({ [WEB]: original });
  const block = (await dsh("--print", "--remove")).stdout;
  expect([read(WEB), (await dsh("--check")).status]).toEqual([original, 1]);

  expect((await dsh()).stdout).toMatch(/^\[install-dsh\] Installed/);
  expect((await dsh()).stdout).toContain("Already installed");
  expect(read(WEB)).toBe(original + block.replaceAll("\n", "\r\n"));
  expect((await dsh("--check", "--remove")).status).toBe(0);

  write(WEB, read(WEB).replace(/- '.*'/, "- '/moved/bin.js'"));
  expect(await dsh("--check")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("points to /moved/bin.js"),
  });
  await dsh("--remove");
  expect(read(WEB)).toBe(original);
});

test.each([
  [["work"], "dsh/profiles/work/cordis.patch.yml"],
  [["--profile", "work"], "dsh/profiles/work/cordis.patch.yml"],
  [["--global"], "dsh/cordis.patch.yml"],
])("%j chooses %s", async (args, file) => {
  const { read, path } = workspace();
  await dsh(...args, "--roles-dir", path("mine"));
  expect(read(file)).toContain(`'ROLECARD_MCP_ROLES_DIR': '${path("mine")}'`);
  await dsh(...args, "--remove");
  expect(read(file)).toBe("[]\n");
});

test.each([[["a", "b"]], [["a", "--profile", "b"]], [["a", "--global"]], [[".."]]])(
  "%j is refused",
  async (args) => {
    const { path } = workspace();
    expect(await dsh(...args)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^\[install-dsh\] /),
    });
    expect(existsSync(path("dsh"))).toBe(false);
  },
);
