// Entries must outlast a move to a teammate's machine, and an upgrade of Node.
import { execFileSync, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { run } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { cli, launcher, machine, unpack } from "./machine.js";

async function launch({ command, args, env }, cwd, more) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command, args, cwd, env: { ...env, ...more } }));
  onTestFinished(() => client.close());
  return (name, input) => client.callTool({ name, arguments: input });
}

it("a project's entries work in a teammate's clone, once they have linked", async () => {
  const { home, project, read, servers } = machine({
    "project/.git/HEAD": "",
    "project/src/a": "",
  });
  await cli(
    "install context-card rolecard --host claude-code --scope project --env ROLECARD_MCP_ROLES_DIR=roles",
  );
  expect(read("project/.mcp.json")).not.toContain(home);
  const entries = servers("project/.mcp.json");

  const theirs = tempFolder();
  const env = {
    HOME: theirs,
    USERPROFILE: theirs,
    XDG_DATA_HOME: theirs,
    ROLECARD_MCP_HTTP_PORT: "off",
  };
  const clone = join(theirs, "work/clone");
  cpSync(project, clone, { recursive: true });
  const unlinked = spawnSync(process.execPath, entries.rolecard.args, { env, encoding: "utf8" });
  expect(unlinked.stderr).toContain("run: mcp-cards link");
  expect((await run(launcher, ["doctor"], { cwd: clone, env })).stdout).toContain(
    "fix: Run: mcp-cards link",
  );

  // Their installation is elsewhere, and they ran it from a cache that is then emptied.
  await run(unpack(join(theirs, "_npx/0a"), ["context-card", "rolecard"]), ["link"], { env });
  rmSync(join(theirs, "_npx"), { recursive: true });
  const inSubfolder = (name) => launch(entries[name], join(clone, "src"), env);
  await (await inSubfolder("context-card"))("remember", { text: "Theirs" });
  await (await inSubfolder("rolecard"))("role_save", { name: "pirate", content: "# Pirate" });
  expect(readFileSync(join(clone, "project.fafm"), "utf8")).toContain("Theirs");
  expect(existsSync(join(clone, "roles/pirate.md"))).toBe(true);
  expect(existsSync(join(project, "project.fafm"))).toBe(false);
});

it("keeps the package that an earlier entry named as the project, by its way from the root", async () => {
  const { project, servers } = machine({ "project/.git/HEAD": "", "project/web/a": "" });
  vi.spyOn(process, "cwd").mockReturnValue(join(project, "web"));
  const entry = {
    command: "node",
    args: [launcher, "context-card"],
    env: { MCP_CONTEXT_CARD_ROOT: join(project, "web") },
  };
  writeFileSync(
    join(project, "web/.mcp.json"),
    JSON.stringify({ mcpServers: { "context-card": entry } }),
  );
  await cli("install context-card --host claude-code --scope project");
  expect(servers("project/web/.mcp.json")["context-card"].env).toEqual({
    MCP_CONTEXT_CARD_ROOT: "web",
  });
  expect((await cli("doctor")).stdout).toContain(`project: ${join(project, "web")} (configured)`);
});

describe.skipIf(process.platform === "win32")("after an upgrade of Node", () => {
  function nodeIn(home, folder) {
    const node = join(home, folder, "bin/node");
    mkdirSync(dirname(node), { recursive: true });
    cpSync(process.execPath, node);
    // Some builds load libraries from beside their own folder.
    const libraries = { LD_LIBRARY_PATH: join(process.execPath, "../../lib") };
    const install = (script, path) =>
      execFileSync(node, [script, "install", "card-renderer", "--host", "cursor"], {
        env: { ...process.env, ...libraries, PATH: path.join(delimiter) },
      });
    return { node, install, bare: { ...libraries, PATH: "" } };
  }
  const starts = ({ command, args }, env) =>
    spawnSync(command, [...args, "--version"], { env }).status;

  it("by Homebrew, the entry names the link that follows it", () => {
    const { home, servers } = machine();
    const { node, install } = nodeIn(home, "brew/Cellar/node/22.1.0");
    mkdirSync(join(home, "brew/bin"));
    symlinkSync(node, join(home, "brew/bin/node"));
    install(launcher, [dirname(node), join(home, "brew/bin")]);
    expect(servers()["card-renderer"].command).toBe(join(home, "brew/bin/node"));
  });

  it("by nvm, which takes its global packages with it, the entry still starts", async () => {
    const { home, servers } = machine();
    const versions = join(home, "it's .nvm/versions/node");
    const { node, install, bare } = nodeIn(versions, "v22.1.0");
    install(unpack(join(versions, "v22.1.0/lib"), ["card-renderer"]), [dirname(node)]);
    const entry = servers()["card-renderer"];
    expect(starts(entry, bare)).toBe(0);
    expect((await cli("doctor")).stdout).toContain("1 of 1 passed");

    rmSync(join(versions, "v22.1.0/lib"), { recursive: true });
    renameSync(join(versions, "v22.1.0"), join(versions, "v22.2.0"));
    expect(starts(entry, bare)).toBe(0);
    rmSync(versions, { recursive: true });
    expect(starts(entry, bare)).toBe(127);
    expect(starts(entry, { PATH: dirname(process.execPath) })).toBe(0);
  });
});
