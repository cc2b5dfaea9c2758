// Runs the real commands, with a home folder and a project that exist only for the demo.
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "@mcp-cards/core";
import { getDefaultEnvironment, StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { packageFolder } from "../package-folder.js";
import { binOf } from "../packages.js";
import type { CommandName } from "../servers.js";

type Environment = Record<string, string>;

export class Stage {
  readonly #folder = realpathSync(mkdtempSync(join(tmpdir(), "mcp-cards-demo-")));
  readonly #running = new Map<ChildProcess, Promise<unknown>>();
  readonly project = join(this.#folder, "project");

  constructor() {
    mkdirSync(this.project);
  }

  #options(env: Environment = {}): { cwd: string; env: Environment } {
    const homes = ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"];
    const moved = Object.fromEntries(homes.map((name) => [name, join(this.#folder, "home")]));
    return { cwd: this.project, env: { ...getDefaultEnvironment(), ...moved, ...env } };
  }

  /** A path that is deleted with the rest. */
  pathOf(name: string): string {
    return join(this.#folder, name);
  }

  stdio(name: CommandName, env?: Environment): StdioClientTransport {
    const args = [binOf(packageFolder(name))];
    return new StdioClientTransport({
      command: process.execPath,
      args,
      stderr: "ignore",
      ...this.#options(env),
    });
  }

  /** Runs a command to its end, and returns what it printed. */
  run(name: CommandName, args: string[], env?: Environment): Promise<string> {
    return new Promise((resolve, reject) => {
      const words = [binOf(packageFolder(name)), ...args];
      execFile(process.execPath, words, this.#options(env), (error, stdout, stderr) =>
        error ? reject(failure(name, stdout + stderr)) : resolve(stdout),
      );
    });
  }

  /** Starts an HTTP server on loopback, and returns its origin once it has announced it. */
  async listen(name: CommandName, envAt?: (origin: string) => Environment): Promise<string> {
    const PORT = String(await freePort());
    const origin = `http://127.0.0.1:${PORT}`;
    const child = spawn(
      process.execPath,
      [binOf(packageFolder(name))],
      this.#options({ ...envAt?.(origin), PORT }),
    );
    this.#running.set(child, once(child, "close"));
    let output = "";
    return new Promise((resolve, reject) => {
      const read = (chunk: Buffer): void => {
        output += chunk;
        if (output.includes(origin)) resolve(origin);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.on("close", () => reject(failure(name, output)));
    });
  }

  async clear(): Promise<void> {
    for (const child of this.#running.keys()) child.kill();
    await Promise.allSettled(this.#running.values());
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

const failure = (name: string, output: string): UserError =>
  new UserError({ code: "demo_failed", message: `${name} failed. It said:`, next: output.trim() });

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
