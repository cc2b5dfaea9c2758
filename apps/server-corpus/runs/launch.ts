import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { dirname } from "node:path";
import { onTestFinished, vi } from "vitest";
import { freePort } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { node22Path } from "../../../test/support/programs.js";
import { install } from "../src/install.js";
import type { Server } from "../src/servers.js";

const LOOPBACK = new URL("loopback.mjs", import.meta.url).href;
const NOWHERE = "http://127.0.0.1:9";

/** How to start the server in a scratch home, with none of this process's variables. */
export function commandFor(server: Server, words: string, more = {}) {
  if (!node22Path) throw new Error("The corpus needs Node 22. Set NODE22_PATH to its binary.");
  const program = install(server.package, server.program);
  const cwd = tempFolder(server.files);
  const env = {
    ...Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined])),
    HOME: cwd,
    TMPDIR: cwd,
    PATH: `${dirname(node22Path)}:/usr/bin:/bin`,
    NODE_OPTIONS: `--import=${LOOPBACK}`,
    HTTP_PROXY: NOWHERE,
    HTTPS_PROXY: NOWHERE,
    NO_PROXY: "127.0.0.1,localhost",
    ...server.env,
    ...more,
  };
  const [command, ...first] = server.package.from === "npm" ? [node22Path, program] : [program];
  return { command, args: [...first, ...words.split(" ").filter(Boolean)], cwd, env };
}

/** Serves it on loopback until the test ends. */
export async function serve(server: Server) {
  const port = await freePort();
  const words = server.http.replaceAll("PORT", port);
  const { command, args, ...options } = commandFor(server, words, { PORT: String(port) });
  const child = spawn(command, args, { ...options, stdio: "ignore", detached: true });
  onTestFinished(() => void (child.exitCode === null && process.kill(-child.pid, "SIGKILL")));
  const answers = async () => {
    const socket = connect(port, "127.0.0.1");
    await once(socket, "connect");
    socket.destroy();
  };
  await vi.waitFor(answers, { timeout: 120_000, interval: 250 });
  const headers = server.token && { Authorization: `Bearer ${server.token}` };
  return { url: `http://127.0.0.1:${port}/mcp`, headers };
}
