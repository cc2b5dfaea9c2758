import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect } from "@mcp-cards/core/testing";
import { publint } from "publint";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { publicPackages } from "../../scripts/public-packages.mjs";
import { run } from "../support/commands.js";
import { repository, tempFolder } from "../support/folders.js";
import { mainJobs, sandbox } from "./main-jobs.js";
import { exec, npmInstall, prebuiltSqlite } from "./npm.js";

const packages = publicPackages();
const shelf = mkdtempSync(join(tmpdir(), "mcp-cards-tarballs-"));
const tarballOf = (name) => join(shelf, `${name.replace(/\W/g, "")}.tgz`);
const DRIVERS = ["better-sqlite3", "pg"];

beforeAll(async () => {
  for (const { folder, manifest } of packages) {
    await exec("pnpm", ["pack", "--out", tarballOf(manifest.name)], folder);
  }
});
afterAll(() => rmSync(shelf, { recursive: true }));

/** An empty folder with one package installed. Those of ours that it asks for come from the shelf. */
async function installAlone(name, besides = []) {
  const { [name]: own, ...overrides } = Object.fromEntries(
    packages.map(({ manifest }) => [manifest.name, `file:${tarballOf(manifest.name)}`]),
  );
  const folder = tempFolder({
    "package.json": JSON.stringify({ dependencies: { [name]: own }, overrides }),
  });
  await npmInstall(folder, besides, await prebuiltSqlite());
  const modules = join(folder, "node_modules");
  const drivers = DRIVERS.filter((driver) => existsSync(join(modules, driver)));
  return { folder, modules, drivers };
}

it.each(packages)("$manifest.name is fit to publish", async ({ manifest }) => {
  const path = tarballOf(manifest.name);
  const files = (await exec("tar", ["-tzf", path], shelf)).split("\n");
  const notices = manifest.bin ? ["dist/THIRD-PARTY-NOTICES.txt"] : [];
  expect(files).toEqual(
    expect.arrayContaining(["README.md", "LICENSE", ...notices].map((file) => `package/${file}`)),
  );
  const tarball = new Uint8Array(readFileSync(path)).buffer;
  expect((await publint({ pack: { tarball }, level: "warning" })).messages).toEqual([]);
  if (manifest.exports["."]) await exec("pnpm", ["attw", path], repository);
});

it.each([
  ["context-card", ["card-renderer", "core"]],
  ["rolecard", ["card-renderer", "core", "hosts"]],
  ["agent-card", ["core", "mailbox-protocol"]],
  ["card-renderer", ["core"]],
  ["conformance", ["core", "hosts"]],
  ["relay", ["agent-card", "core", "mailbox-protocol"]],
])("%s does its job with only its own dependencies", async (name, others) => {
  const { folder, modules, drivers } = await installAlone(`@mcp-cards/${name}`);
  expect(readdirSync(join(modules, "@mcp-cards")).sort()).toEqual([name, ...others].sort());
  expect(drivers).toEqual(name === "relay" ? DRIVERS : []);
  await mainJobs[name]([join(modules, ".bin", name)]);
  await exec(
    process.execPath,
    ["--input-type=module", "-e", `import "@mcp-cards/${name}"`],
    folder,
  );
});

it("the manual's programs compile and run against the packed libraries", async () => {
  const sdks = ["sdk", "client"].map((name) => `@modelcontextprotocol/${name}`);
  const { folder } = await installAlone("@mcp-cards/context-card", [...sdks, "@types/node@20"]);
  cpSync(join(repository, "examples/src"), join(folder, "src"), { recursive: true });
  writeFileSync(join(folder, "src/package.json"), '{"type": "module"}');
  const { exports } = packages.find(({ manifest }) => manifest.name === "@mcp-cards/core").manifest;
  const entries = Object.keys(exports).filter((entry) => !entry.endsWith(".json"));
  const imports = entries.map((entry) => `import "@mcp-cards/core${entry.slice(1)}";`);
  writeFileSync(join(folder, "src/every-entry.ts"), imports.join("\n"));

  const tsc = join(repository, "node_modules/typescript/bin/tsc");
  const flags = ["--strict", "--module", "nodenext", "--target", "es2023"];
  const programs = readdirSync(join(folder, "src")).filter((name) => name.endsWith(".ts"));
  await exec(process.execPath, [tsc, ...flags, ...programs], join(folder, "src"));
  await exec(process.execPath, ["src/every-entry.js"], folder);
  const { call, close } = await connect({ script: join(folder, "src/mount-v1.js"), ...sandbox() });
  onTestFinished(close);
  expect((await call("read_agents_md", { section: "Test" })).text).toContain("Run it.");
});

it("the launcher brings no database driver, and its demo says what that leaves out", async () => {
  const { modules, drivers } = await installAlone("mcp-cards");
  expect(drivers).toEqual([]);
  const { status, stdout } = await run(join(modules, ".bin/mcp-cards"), ["demo"], sandbox());
  expect([status, stdout]).toEqual([0, expect.stringContaining("needs @mcp-cards/relay")]);
});

it("entries written through npx outlive its cache", async () => {
  const { cwd, env } = sandbox();
  const cache = tempFolder();
  const offered = packages
    .filter(({ manifest }) => manifest.name !== "@mcp-cards/relay")
    .map(({ manifest }) => `--package=${tarballOf(manifest.name)}`);
  // npm keeps its own home folder, with its settings. Only the launcher gets the sandbox's.
  const moved = Object.entries(env).flatMap(([name, value]) => (value ? [`${name}=${value}`] : []));
  const install = "mcp-cards install context-card rolecard --host cursor".split(" ");
  const unset = Object.fromEntries(Object.entries(env).filter(([, value]) => !value));
  await exec(
    "npx",
    ["--yes", `--cache=${cache}`, ...offered, "--", "env", ...moved, ...install],
    cwd,
    unset,
  );
  expect(readdirSync(cache)).toContain("_npx");
  rmSync(cache, { recursive: true });
  const { stdout } = await run(join(repository, "apps/cli/dist/bin.js"), ["doctor"], { cwd, env });
  expect(stdout).toContain("2 of 2 passed");
});
