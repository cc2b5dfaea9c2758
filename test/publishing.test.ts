import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { NAMESPACE } from "@mcp-cards/core/internal";
import { expect, it } from "vitest";
import { publicPackages } from "../scripts/public-packages.mjs";
import { run } from "./support/commands.js";
import { repository, tempFolder } from "./support/folders.js";

const read = (...path) => readFileSync(join(...path), "utf8");
const commands = publicPackages().filter(({ manifest }) => manifest.bin);
const servers = commands.filter(({ manifest }) => manifest.name !== "mcp-cards");

it("the root manifest is one that npm can read, and agrees with the catalog", () => {
  const { dependencies, devDependencies } = JSON.parse(read(repository, "package.json"));
  const catalog = read(repository, "pnpm-workspace.yaml").replaceAll('"', "");
  for (const [name, range] of Object.entries({ ...dependencies, ...devDependencies })) {
    expect(range, name).toMatch(/^[~^]?\d/);
    if (catalog.includes(` ${name}: `)) expect(catalog).toContain(` ${name}: ${range}\n`);
  }
  const unbundled = /unbundled: (\[.*?\])/s.exec(read(repository, "packages/relay/tsup.config.ts"));
  const needed = JSON.parse(unbundled[1]).filter((name) => catalog.includes(` ${name}: `));
  expect(Object.keys(dependencies)).toEqual(needed);
});

it("all packages are released together, since each command bundles the others' code", () => {
  const [together] = JSON.parse(read(repository, ".changeset/config.json")).fixed;
  const names = publicPackages().map(({ manifest }) => manifest.name);
  expect(together.sort()).toEqual(names.sort());
});

it.each(servers)("$manifest.name has a server.json that matches it", ({ folder, manifest }) => {
  const server = JSON.parse(read(folder, "server.json"));
  const { name: identifier, version, mcpName, bin } = manifest;
  expect(mcpName).toBe(`${NAMESPACE}/${Object.keys(bin)}`);
  expect(server).toMatchObject({
    name: mcpName,
    version,
    packages: [{ registryType: "npm", identifier, version }],
  });
  expect(server.description.length).toBeLessThanOrEqual(100);
  const manual = read(repository, "docs", `${Object.keys(bin)}.md`);
  for (const { name } of server.packages[0].environmentVariables ?? [])
    expect(manual).toContain(name);
});

it.each(commands)("$manifest.name carries the licences of what it bundles", ({ folder }) => {
  const notices = read(folder, "dist/THIRD-PARTY-NOTICES.txt");
  expect(notices).toMatch(/^zod@[\d.]+ \(MIT\)\n\nMIT License/m);
  expect(notices).not.toMatch(/^better-sqlite3@/m);
});

it("before an install, an unbuilt command says so, and a built one is left alone", async () => {
  const manifest = JSON.stringify({ bin: { name: "dist/bin.js" } });
  const clone = tempFolder({
    "packages/fresh/package.json": manifest,
    "apps/built/package.json": manifest,
    "apps/built/dist/bin.js": "// Built.",
  });
  cpSync(join(repository, "scripts"), join(clone, "scripts"), { recursive: true });
  expect((await run(join(clone, "scripts/unbuilt-commands.mjs"), [])).status).toBe(0);
  expect(await run(join(clone, "packages/fresh/dist/bin.js"), [])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Run "pnpm build"'),
  });
  expect(read(clone, "apps/built/dist/bin.js")).toBe("// Built.");
});

it("prepare builds nothing under pnpm", async () => {
  const env = { npm_execpath: join(repository, "absent/pnpm.cjs") };
  const result = await run(join(repository, "scripts/prepare.mjs"), [], { cwd: repository, env });
  expect(result).toEqual({ status: 0, stdout: "", stderr: "" });
});
