// Other makers' programs, installed on demand into a cache: together they are over a gigabyte.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import spawn from "cross-spawn";
import envPaths from "env-paths";

export interface Program {
  package: string;
  version: string;
  command: string;
}

export const MCPB: Program = { package: "@anthropic-ai/mcpb", version: "2.1.2", command: "mcpb" };

const cache =
  process.env.HOST_RIG_CACHE || join(envPaths("mcp-cards", { suffix: "" }).cache, "hosts");

const folderOf = (program: Program): string =>
  join(cache, `${program.package.replace("/", "+")}@${program.version}`);

export const commandOf = (program: Program): string =>
  join(folderOf(program), "node_modules", ".bin", program.command);

export function install(program: Program): void {
  if (existsSync(folderOf(program))) return;
  const pinned = `${program.package}@${program.version}`;
  console.log(`Installing ${pinned} in ${cache}`);
  mkdirSync(cache, { recursive: true });
  // Renamed into place, so that an install that was cut off is never taken for a whole one.
  const folder = mkdtempSync(join(cache, "partial-"));
  try {
    writeFileSync(join(folder, "package.json"), "{}");
    const args = ["install", "--no-audit", "--no-fund", "--loglevel=error", pinned];
    const { status } = spawn.sync("npm", args, { cwd: folder, stdio: "inherit" });
    if (status !== 0) throw new Error(`npm could not install ${pinned}. Its output is above.`);
    renameSync(folder, folderOf(program));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
