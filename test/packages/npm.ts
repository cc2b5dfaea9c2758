import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { tempFolder } from "../support/folders.js";

const require = createRequire(import.meta.url);

// A package manager tells its scripts about the checkout, which these installs must not know of.
const OF_THE_CHECKOUT =
  /^(?:npm_(?!config_(?:registry|cache|nodedir|userconfig|.*proxy)$)|NODE_PATH$)/i;

/** Runs a program to its end and returns what it printed, or throws with all of its output. */
export function exec(program: string, args: string[], cwd: string, more = {}): Promise<string> {
  const own = Object.entries(process.env).filter(([name]) => !OF_THE_CHECKOUT.test(name));
  const env = { ...Object.fromEntries(own), ...more };
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env, maxBuffer: 2 ** 26 }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}

export const npmInstall = (folder: string, args: string[], env = {}): Promise<string> =>
  exec("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", ...args], folder, env);

/**
 * Settings that offer better-sqlite3's install script the checkout's own binary in place of the one
 * it would download. For another version of the package, it downloads or compiles as usual.
 */
export async function prebuiltSqlite(): Promise<Record<string, string>> {
  const manifest = require.resolve("better-sqlite3/package.json");
  const { version } = JSON.parse(readFileSync(manifest, "utf8"));
  const folder = tempFolder();
  const binary = "build/Release/better_sqlite3.node";
  mkdirSync(join(folder, dirname(binary)), { recursive: true });
  cpSync(join(dirname(manifest), binary), join(folder, binary));
  const { versions, platform, arch } = process;
  const name = `better-sqlite3-v${version}-node-v${versions.modules}-${platform}-${arch}.tar.gz`;
  await exec("tar", ["-czf", name, binary], folder);
  return { npm_config_better_sqlite3_local_prebuilds: folder };
}
