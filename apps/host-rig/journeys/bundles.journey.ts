// Each host's own way to install, on what `pnpm bundles` packed.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { connect } from "@mcp-cards/core/testing";
import { expect, it } from "vitest";
import { repository } from "../../../test/support/folders.js";
import { claudeCode } from "../src/hosts/claude-code.js";
import { geminiCli } from "../src/hosts/gemini-cli.js";
import { hosts } from "../src/hosts/index.js";
import { toolNamed } from "../src/model/script.js";
import { commandOf, install, MCPB } from "../src/programs.js";
import { person, succeeds } from "./person.js";

const packed = (...path) => join(repository, "dist", ...path);
const A_TOOL_OF = {
  "agent-card": "inbox",
  "card-renderer": "render_card",
  conformance: "check_server",
  "context-card": "recall",
  rolecard: "role_list",
};
const FIVE = Object.keys(A_TOOL_OF);

async function expectAllAtWork(machine) {
  const { requests, results } = await succeeds(
    machine.converse("tides/src", [
      ...Object.values(A_TOOL_OF).map((tool) => [tool]),
      ["read_agents_md", { section: "Tests" }],
      ["remember", { text: "The team saw a crab." }],
    ]),
  );
  const missing = Object.values(A_TOOL_OF).filter(
    (tool) => !toolNamed(requests.at(-1).tools, tool),
  );
  expect([missing, results[0]]).toEqual([[], expect.stringContaining("Run zork.")]);
  expect(machine.read("tides/project.fafm")).toContain("The team saw a crab.");
}

it.runIf(hosts.includes(claudeCode))(
  "Claude Code installs the plugins from the marketplace",
  async () => {
    const machine = await person(claudeCode);
    const plugin = (...words) => succeeds(machine.hostCommand("tides", "plugin", ...words));
    await plugin("validate", "--strict", packed("claude-code"));
    await plugin("marketplace", "add", packed("claude-code"));
    for (const name of FIVE) {
      await plugin("validate", "--strict", packed("claude-code", name));
      await plugin("install", `${name}@mcp-cards`);
    }
    await expectAllAtWork(machine);
  },
);

it.runIf(hosts.includes(geminiCli))("Gemini CLI installs the extensions", async () => {
  const machine = await person(geminiCli);
  machine.env.GEMINI_CLI_TRUST_WORKSPACE = "true";
  for (const name of FIVE) {
    const words = ["install", packed("gemini-cli", name), "--consent", "--skip-settings"];
    await succeeds(machine.hostCommand("tides", "extensions", ...words));
  }
  await expectAllAtWork(machine);
});

it("each MCPB bundle is valid, and starts as its makers' library would start it", async () => {
  install(MCPB);
  const library = join(commandOf(MCPB), "../..", MCPB.package, "dist/index.js");
  const { getMcpConfigForManifest } = await import(pathToFileURL(library).href);
  const machine = await person(claudeCode);
  expect(readdirSync(packed("mcpb"))).toEqual(FIVE.map((name) => `${name}.mcpb`));
  for (const name of FIVE) {
    const mcpb = (...words) => succeeds(machine.run(".", commandOf(MCPB), words));
    await mcpb("unpack", packed("mcpb", `${name}.mcpb`), name);
    await mcpb("validate", `${name}/manifest.json`);
    const {
      args: [script, ...args],
      env,
    } = await getMcpConfigForManifest({
      manifest: JSON.parse(machine.read(`${name}/manifest.json`)),
      extensionPath: machine.path(name),
      systemDirs: {},
      userConfig: {},
      pathSeparator: "/",
    });
    expect(Object.values(env).join()).not.toContain("user_config");
    const { client, call, close } = await connect({
      script,
      args,
      cwd: machine.path("tides"),
      env: { ...machine.env, ...env },
    });
    expect((await client.listTools()).tools.map((tool) => tool.name)).toContain(A_TOOL_OF[name]);
    // A setting that was left empty counts as unset.
    if (name === "context-card") expect((await call("read_agents_md")).text).toContain("Run zork.");
    if (name === "rolecard") expect((await call("role_list")).isError).toBeFalsy();
    await close();
  }
});
