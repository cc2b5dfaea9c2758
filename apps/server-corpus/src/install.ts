import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import spawn from "cross-spawn";
import envPaths from "env-paths";

export interface Package {
  from: "npm" | "conda-forge";
  name: string;
  version: string;
  /** Other conda packages to pin, such as the SDK. */
  with?: string[];
}

/** npm takes every dependency, and so each server's SDK, as it was on this day. */
const AS_OF = "2026-12-29";

const cache =
  process.env.SERVER_CORPUS_CACHE || join(envPaths("mcp-cards", { suffix: "" }).cache, "corpus");

function fetchInto(folder: string, { from, name, version, with: others = [] }: Package): void {
  const run = (command: string, ...args: string[]): void => {
    const { status, error } = spawn.sync(command, args, { cwd: cache, stdio: "inherit" });
    if (status !== 0) throw new Error(`${command} could not install ${name}. ${error ?? ""}`);
  };
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(from === "npm" ? folder : cache, { recursive: true });
  if (from === "npm") {
    const flags = ["--ignore-scripts", "--no-audit", "--no-fund", `--before=${AS_OF}`];
    run("npm", "install", "--prefix", folder, ...flags, `${name}@${version}`);
  } else {
    const flags = ["--yes", "--quiet", "--override-channels", "--channel", from];
    run("micromamba", "create", "--prefix", folder, ...flags, `${name}=${version}`, ...others);
  }
}

/** Installs the package into the cache if need be, and returns its program or script. */
export function install(wanted: Package, program?: string): string {
  const folder = join(cache, `${wanted.name.replace("/", "+")}@${wanted.version}`);
  // A conda environment cannot be moved into place, so a mark shows that an install was finished.
  const mark = join(folder, "installed");
  if (!existsSync(mark)) {
    fetchInto(folder, wanted);
    writeFileSync(mark, "");
  }
  if (wanted.from === "conda-forge") return join(folder, "bin", program ?? wanted.name);
  const root = join(folder, "node_modules", wanted.name);
  const { bin } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  return join(root, typeof bin === "string" ? bin : Object.values<string>(bin)[0] || "");
}
