// npm runs this in its clone when it installs the repository from a git URL, and it builds every
// command there. pnpm runs it after each install in a checkout, where building is left to `build`.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";

const runner = process.env.npm_execpath ?? "";
const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));

function pnpm(...args) {
  const { status } = spawnSync(
    process.execPath,
    [runner, "exec", "--yes", `--package=${packageManager}`, "--", "pnpm", ...args],
    // `npm install --global` hands that flag down to us.
    { stdio: "inherit", env: { ...process.env, npm_config_global: "false" } },
  );
  if (status !== 0) process.exit(status ?? 1);
}

if (basename(runner) === "npm-cli.js") {
  // Building needs no native module, and running needs no types.
  pnpm("install", "--frozen-lockfile", "--ignore-scripts", "--prod=false");
  pnpm("build", "--filter=./packages/*", "--filter=mcp-cards", "--", "--no-dts");
}
