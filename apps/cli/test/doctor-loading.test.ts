// What each host loads. The host rig checks the same rules against the real hosts.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it, vi } from "vitest";
import { cli, machine } from "./machine.js";

async function installed(host, scope = "project") {
  const { home, project } = machine({ "project/.git/HEAD": "", "project/src/a.js": "" });
  vi.stubEnv("GEMINI_CLI_TRUST_WORKSPACE", undefined);
  const { stdout } = await cli(`install card-renderer --host ${host} --scope ${scope}`);
  const write = (file, value) => {
    mkdirSync(dirname(join(home, file)), { recursive: true });
    writeFileSync(join(home, file), typeof value === "string" ? value : JSON.stringify(value));
  };
  const enter = (folder) => vi.spyOn(process, "cwd").mockReturnValue(join(project, folder));
  return { home, project, write, enter, stdout };
}

const doctor = async () => (await cli("doctor")).stdout;

it("fails Codex's project entry until the project itself is trusted", async () => {
  const { home, project, write, enter, stdout } = await installed("codex");
  expect(stdout).toContain("note: Codex does not trust this project");
  const trust = (folder) => `[projects.${JSON.stringify(folder)}]\ntrust_level = "trusted"\n`;
  write(".codex/config.toml", trust(home));
  expect(await doctor()).toMatch(/FAIL.*does not trust/s);
  write(".codex/config.toml", trust(project));
  enter("src");
  expect(await doctor()).toMatch(/ok +card-renderer/);
});

it("fails even the user's entry where Gemini CLI trusts nothing, by its longest rule", async () => {
  const { home, project, write } = await installed("gemini-cli", "user");
  expect(await doctor()).toMatch(/FAIL.*does not trust/s);
  write(".gemini/trustedFolders.json", { [home]: "TRUST_FOLDER", [project]: "DO_NOT_TRUST" });
  expect(await doctor()).toMatch(/FAIL.*does not trust/s);
  write(".gemini/trustedFolders.json", { [join(home, "other")]: "TRUST_PARENT" });
  expect(await doctor()).toContain("1 of 1 passed");
  write(".gemini/mcp-server-enablement.json", { "card-renderer": { enabled: false } });
  expect(await doctor()).toContain("gemini mcp enable card-renderer");
  write("project/.gemini/settings.json", { mcp: { allowed: ["other"] } });
  expect(await doctor()).toContain("settings leave it out");
});

it("finds the project's entries from a subfolder, and says that Gemini CLI does not", async () => {
  const { enter } = await installed("cursor,gemini-cli,opencode");
  enter("src");
  expect(await doctor()).toMatch(
    /ok +card-r.*FAIL.*only in the folder where it starts.*ok +card-r/s,
  );
});

it("follows Claude Code's approvals, and its order of scopes", async () => {
  const { write } = await installed("claude-code");
  expect(await doctor()).toMatch(/warn .*asks before it loads/s);
  write("project/.claude/settings.local.json", { enabledMcpjsonServers: ["card-renderer"] });
  await cli("install card-renderer --host claude-code");
  expect(await doctor()).toMatch(/user scope.*skip.*at project scope.*ok +card-renderer/s);
  write("project/.claude/settings.local.json", { disabledMcpjsonServers: ["card-renderer"] });
  expect(await doctor()).toMatch(/user scope.*ok +card-renderer.*skip.*declined/s);
});
