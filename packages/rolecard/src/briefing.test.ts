import { join } from "node:path";
import { callTool } from "@mcp-cards/core";
import { expect, it, onTestFinished, vi } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { createRolecard } from "./server.js";

const CARD = { "roles/Guide.md": "# Guide\n\nSpeaks in tide tables." };
const CLONE = { ...CARD, ".git/HEAD": "" };

async function briefingIn(folder) {
  const server = createRolecard({ rolesDir: join(folder, "roles"), stateDir: tempFolder() });
  const choose = server.tools.find(({ name }) => name === "role_set_current");
  expect(await server.briefing()).toBeUndefined();
  await callTool(choose, { name: "Guide" });
  return server.briefing();
}

it("fences a role that may have come with a clone, and its name", async () => {
  const [before, , inside, after] = (await briefingIn(tempFolder(CLONE))).split(
    /<<<BEGIN (\w+)>>>(.*)<<<END \1>>>/s,
  );
  expect(inside).toContain("tide tables");
  expect(before + after).not.toMatch(/Guide|tide tables|has chosen/);
});

it("gives the person's own role as it is, also when their home folder is under git", async () => {
  const home = tempFolder(CLONE);
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const folder of [tempFolder(CARD), home]) {
    expect(await briefingIn(folder)).toMatch(/^The person has chosen .*tide tables\.$/s);
  }
});
