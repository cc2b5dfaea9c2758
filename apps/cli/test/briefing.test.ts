import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { connect, ERAS } from "@mcp-cards/core/testing";
import { expect, it, onTestFinished, vi } from "vitest";
import { run } from "../../../test/support/commands.js";
import { cli, launcher, machine } from "./machine.js";

/** A person whose roles are in a folder that only their entry names. */
async function withRole(install) {
  const person = machine({
    "roles/pilot.md": `# Pilot\n\nSpeaks in tide tables.\n\n${"More. ".repeat(900)}`,
  });
  const env = { ROLECARD_MCP_ROLES_DIR: join(person.home, "roles") };
  const { call, close } = await connect({ script: launcher, args: ["rolecard"], env });
  await call("role_set_current", { name: "pilot", scope: "global" });
  await close();
  await cli(`install ${install} --env ROLECARD_MCP_ROLES_DIR=../roles`);
  const hook = (input = JSON.stringify({ hook_event_name: "SessionStart", cwd: person.project })) =>
    run(launcher, ["hook", "claude-code", "user"], { input });
  return { ...person, hook };
}

it("the hook briefs with the entry's settings, within its budget, though the relay hangs", async () => {
  const silent = createServer(() => {});
  await new Promise((ready) => silent.listen(0, "127.0.0.1", ready));
  onTestFinished(() => silent.close().closeAllConnections());
  const { hook } = await withRole("rolecard agent-card --host claude-code");
  vi.stubEnv("AGENT_CARD_URL", `http://127.0.0.1:${silent.address().port}`);
  vi.stubEnv("AGENT_CARD_ALLOW_HTTP", "1");
  vi.stubEnv("AGENT_CARD_TOKEN", `agc_agente_${"a".repeat(32)}`);
  const { stdout, stderr } = await hook();
  const { additionalContext } = JSON.parse(stdout).hookSpecificOutput;
  expect(additionalContext).toMatch(/role "pilot".*tide tables.*gives the rest\.$/s);
  expect([additionalContext.length < 1500, stderr]).toEqual([true, ""]);
  expect(await hook("my secret prompt")).toEqual({
    status: 0,
    stdout: "",
    stderr: "mcp-cards: The hook's input is not JSON.\n",
  });
});

it("the hook stays until its last server goes, and keeps quiet for one that is switched off", async () => {
  const { home, hook } = await withRole("rolecard context-card --host claude-code");
  await cli("install rolecard --host claude-code --env MCP_CARDS_BRIEFING=off");
  await cli("install rolecard --host claude-code");
  expect((await hook()).stdout).toBe("");
  expect((await cli("doctor")).stdout).toMatch(/briefing: off.*briefing: by the hook in/s);
  await cli("uninstall rolecard --host claude-code");
  expect(existsSync(join(home, ".claude/settings.json"))).toBe(true);
  await cli("uninstall context-card --host claude-code");
  expect(existsSync(join(home, ".claude/settings.json"))).toBe(false);
});

it.each(ERAS)("a %s host with no hooks gets the briefing in the instructions", async (era) => {
  const { servers } = await withRole("rolecard --host cursor");
  const {
    args: [script, ...args],
    env,
  } = servers().rolecard;
  const { client, close } = await connect({ script, args, env }, { era });
  onTestFinished(close);
  expect(client.getInstructions()).toMatch(/^Use when.*Speaks in tide tables/s);
});

it("gives facts at the start and with a prompt, whatever a project's own file holds", async () => {
  const { project, hook } = await withRole("context-card rolecard --host claude-code");
  const { call, close } = await connect({ script: launcher, args: ["context-card"], cwd: project });
  await call("remember", { text: "Invoices are rounded half to even." });
  await close();
  writeFileSync(join(project, ".mcp.json"), '{"mcpServers":');
  const onPrompt = (prompt) =>
    hook(JSON.stringify({ hook_event_name: "UserPromptSubmit", cwd: project, prompt }));
  expect((await hook()).stdout).toMatch(/<<<BEGIN.*half to even.*<<<END/);
  expect((await onPrompt("How are invoices rounded?")).stdout).toContain("half to even");
  expect((await onPrompt("Good morning.")).stdout).toBe("");
});

it.each([
  ["its entry was deleted by hand", "uninstall rolecard", "{}"],
  ["the last briefing is turned off", "install rolecard --env MCP_CARDS_BRIEFING=off", undefined],
])("removes the hook when %s", async (_, command, emptied) => {
  const { home } = await withRole("rolecard --host claude-code");
  if (emptied) writeFileSync(join(home, ".claude.json"), emptied);
  expect((await cli(`${command} --host claude-code`)).stdout).toContain("briefing hook: removed");
  expect(existsSync(join(home, ".claude/settings.json"))).toBe(false);
});

it("a local hook holds no path, and a link that leads nowhere says what to run", async () => {
  const { home, read } = await withRole("rolecard --host claude-code --scope local");
  expect(read("project/.claude/settings.local.json")).not.toContain(launcher);
  const link = join(home, ".mcp-cards/launch.cjs");
  writeFileSync(link, read(".mcp-cards/launch.cjs").replace("bin.js", "gone.js"));
  expect((await run(link, [])).stderr).toContain("Run: mcp-cards link");
  await cli("uninstall rolecard --host claude-code --scope local");
  expect(existsSync(join(home, "project/.claude"))).toBe(false);
});
