// Draws this repository's own card, and prints an entry that a host can launch.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { manifest } from "../packages/context-card/dist/manifest.js";
import { ensureLastingNode } from "../packages/core/dist/internal/index.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const bin = join(root, "packages", "context-card", "dist", "bin.js");

const { status } = spawnSync(process.execPath, [bin, "card", "--save"], {
  cwd: root,
  env: { ...process.env, [manifest.settings.root.variable]: root },
  stdio: "inherit",
});
if (status !== 0) process.exit(status ?? 1);

// Absolute paths work under a desktop app's bare PATH.
const entry = { command: await ensureLastingNode(), args: [bin, ...manifest.args] };
console.log(
  "\nAdd this to your MCP host's settings. It serves whichever project the host has open:\n",
);
console.log(JSON.stringify({ mcpServers: { "context-card": entry } }, null, 2));
