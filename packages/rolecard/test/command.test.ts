import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { connect, ERAS } from "@mcp-cards/core/testing";
import { dshConfig, findEntry } from "@mcp-cards/hosts";
import { expect, onTestFinished, test } from "vitest";
import { binOf, freePort, run, start } from "../../../test/support/commands.js";
import { repository } from "../../../test/support/folders.js";
import { png, textChunk, v2, workspace } from "./support.js";

const bin = binOf("rolecard");
const two = () => workspace({ "roles/A.md": "I am A", "roles/B.md": "I am B" });
const PATIENT = { timeout: 60_000 };

async function launch(env = {}, era = "legacy", script = bin) {
  const connection = await connect({ script, env }, { era });
  onTestFinished(() => connection.close());
  const json = async (name, args) => JSON.parse((await connection.call(name, args)).text);
  return { ...connection, json };
}

const holderOf = (port) =>
  fetch(`http://127.0.0.1:${port}/api/health`).then(
    async (reply) => (await reply.json()).pid,
    () => undefined,
  );

test.each(ERAS)("a PNG becomes a persona for a %s host, and the same for a bot", async (era) => {
  const card = v2({ name: "小雨", description: "{{char}} greets {{user}}" });
  const { path, read } = workspace({ "in.png": png(textChunk("tEXt", "chara", card)) });
  expect((await run(bin, ["import", path("in.png")])).status).toBe(0);
  const port = await freePort();
  const host = await launch({ ROLECARD_MCP_HTTP_PORT: `${port}` }, era);
  await host.json("role_set_current", { name: "小雨" });
  const rendered = await host.json("role_context_render", { user: "Bo" });
  expect(rendered.blocks[0].text).toBe("【人格】\n# 小雨\n\n## Description\n\n小雨 greets Bo");

  await expect.poll(() => holderOf(port), PATIENT).toBe(host.pid);
  const headers = { "x-mcp-token": read("state/http-token").trim() };
  const reply = await fetch(`http://127.0.0.1:${port}/api/blocks/render?user=Bo`, { headers });
  expect(await reply.json()).toEqual(rendered);
});

test("a second process goes on without the port, and takes it when it frees", async () => {
  two();
  const port = await freePort();
  const env = { ROLECARD_MCP_HTTP_PORT: `${port}` };
  const first = await launch(env);
  await expect.poll(() => holderOf(port), PATIENT).toBe(first.pid);
  const second = await start(bin, [], { env, ready: /stdio alone/ });
  const third = await launch(env);
  expect((await third.json("role_list")).roles).toEqual(["A", "B"]);
  await third.close();
  expect((await run(bin, ["--http"], { env })).status).toBe(2);

  await first.close();
  await expect.poll(() => holderOf(port), PATIENT).toBe(second.child.pid);
  second.child.stdin.end();
  expect(await once(second.child, "exit")).toEqual([0, null]);
  expect(await holderOf(port)).toBeUndefined();
});

test("the first MCP reply does not wait for the API, and stdout holds nothing else", async () => {
  // The API's start waits on this lock until the test lifts it.
  const { path } = workspace({ "state/http-token.lock/stranger": "" });
  const port = await freePort();
  const child = spawn(process.execPath, [bin, "--port", `${port}`]);
  onTestFinished(() => void child.kill());
  const printed = Promise.all([text(child.stdout), text(child.stderr)]);
  let replied = false;
  child.stdout.once("readable", () => {
    replied = true;
  });
  const params = {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "t", version: "1" },
  };
  child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`);
  await expect.poll(() => replied, PATIENT).toBe(true);
  expect(await holderOf(port)).toBeUndefined();

  rmSync(path("state/http-token.lock/stranger"));
  await expect.poll(() => holderOf(port), PATIENT).toBe(child.pid);
  child.stdin.end();
  const [stdout, stderr] = await printed;
  expect(JSON.parse(stdout).result.serverInfo.title).toBe("Role cards");
  expect(stderr).toMatch(/^rolecard: the API is at .*\n$/);
});

test("--http serves the API alone, and outlives its stdin", async () => {
  two();
  const env = { ROLECARD_MCP_TOKEN: "secret-token" };
  const { child, match, output } = await start(bin, ["--http", "--port", "0"], {
    env,
    ready: /http:\S+(?=,)/,
  });
  await new Promise((resolve) => child.stdin.end(resolve));
  const reply = await fetch(`${match[0]}/api/roles`, {
    headers: { authorization: "Bearer secret-token" },
  });
  expect(await reply.json()).toEqual({ roles: ["A", "B"], current: null });
  expect(output()).not.toContain("secret-token");
  child.kill();
  expect((await once(child, "exit"))[0]).toBe(process.platform === "win32" ? null : 0);
});

test("conversations set from two processes at once keep their roles across a restart", async () => {
  two();
  const hosts = [await launch(), await launch()];
  const roles = Array.from({ length: 40 }, (_, n) => (n % 3 ? "A" : "B"));
  await Promise.all(
    roles.map((name, n) => hosts[n % 2].json("role_set_current", { name, conversation: `c${n}` })),
  );
  await Promise.all(hosts.map((host) => host.close()));
  const { json } = await launch();
  const kept = await Promise.all(
    roles.map(async (_, n) => (await json("role_list", { conversation: `c${n}` })).current),
  );
  expect([kept, (await json("role_list")).current]).toEqual([roles, null]);
});

test("the first run puts the example in the user's data folder, once", async () => {
  const { root } = workspace();
  const home = { HOME: root, XDG_DATA_HOME: root, LOCALAPPDATA: root };
  const env = { ...home, ROLECARD_MCP_ROLES_DIR: "", ROLECARD_MCP_STATE_DIR: "" };
  const { sections } = await (await launch(env)).json("role_sections", { name: "example" });
  expect(new Set(sections.map(({ mode }) => mode))).toEqual(new Set(["all", "v1", "v2"]));
  const example = readdirSync(root, { recursive: true }).find((file) =>
    file.endsWith("example.md"),
  );
  expect(example).toMatch(/mcp-cards.*rolecard.roles.example\.md$/);
  rmSync(join(root, example));
  expect((await (await launch(env)).json("role_list")).roles).toEqual([]);
});

test("folders of one's own are made at the start, and get no example", async () => {
  const { path } = workspace();
  await launch();
  expect([readdirSync(path("roles")), existsSync(path("state"))]).toEqual([[], true]);
});

test("the entry that install-dsh writes starts the server", async () => {
  two();
  await run(bin, ["install-dsh"]);
  const { entry } = findEntry(dshConfig(), "rolecard");
  expect(entry).toEqual({ name: "rolecard", command: process.execPath, args: [bin] });
  expect(
    (await (await launch({ PATH: "" }, "legacy", entry.args[0])).json("role_list")).roles,
  ).toEqual(["A", "B"]);
});

test("install-dsh warns of a second entry, and of folders that only this shell names", async () => {
  const { path } = two();
  const folders = ["--roles-dir", path("roles"), "--state-dir", path("state")];
  const warned = async (...args) => (await run(bin, ["install-dsh", ...args])).stderr;
  expect(await warned()).toMatch(/ROLES_DIR is set here.*--roles-dir <folder>.\n.*--state-dir/);
  expect(await warned(...folders)).toBe("");
  expect(await warned()).toBe("");
  expect(await warned("--global", ...folders)).toContain(`${dshConfig().path} has rolecard too`);
  expect(await warned()).toContain(`${dshConfig({ global: true }).path} has rolecard too`);
});

test("the built command writes and reads CHARX, and draws a card", async () => {
  const { path } = two();
  await run(bin, ["export", "A", path("a.charx")]);
  expect((await run(bin, ["import", path("a.charx")])).stdout).toContain('Imported "A-2"');
  expect((await run(bin, ["card", "A-2"])).stdout).toContain("I am A");
});

test.each([
  [["--nonsense"], {}, "unknown option"],
  [["imprt"], {}, "Did you mean import?"],
  [["--http"], {}, "needs a port"],
  [[], { ROLECARD_MCP_HTTP_PORT: "http" }, "ROLECARD_MCP_HTTP_PORT"],
  [[], { ROLECARD_MCP_ROLES_DIR: "%APPDATA%/roles" }, "did not expand"],
])("%j with %j is wrong usage", async (args, env, message) => {
  workspace();
  expect(await run(bin, args, { env })).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

if (existsSync(join(repository, ".git"))) {
  test("personal cards and the token are ignored by git", () => {
    const paths = ["roles/me.md", "state/http-token", "packages/rolecard/roles/me.md"];
    const ignored = execFileSync("git", ["check-ignore", ...paths], {
      cwd: repository,
      encoding: "utf8",
    });
    expect(ignored.trim().split("\n")).toEqual(paths);
  });
}
