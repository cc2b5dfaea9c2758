import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../../../../test/support/ports.js";
import { cleanEnvironment, scratchFolder } from "./places.js";

export type Environment = Record<string, string>;

export interface Service {
  origin: string;
  child: ChildProcess;
  stop(): Promise<void>;
}

/** A GET, or with a body a POST. It costs less than `fetch`, whose time would blur the server's. */
export function ask(
  url: string,
  headers: Record<string, string> = {},
  body?: string,
): Promise<{ status: number; text: string }> {
  return new Promise((resolve, reject) => {
    request(url, { method: body === undefined ? "GET" : "POST", headers }, (answer) => {
      text(answer).then((all) => resolve({ status: answer.statusCode ?? 0, text: all }), reject);
    })
      .on("error", reject)
      .end(body);
  });
}

/** Starts a server on a free loopback port, and waits until it answers. */
export async function startService(
  launch: (port: number) => { command?: string; args: string[]; env?: Environment; cwd?: string },
): Promise<Service> {
  const port = await freePort();
  const { command = process.execPath, args, env, cwd = scratchFolder() } = launch(port);
  const child = spawn(command, args, {
    cwd,
    env: { ...cleanEnvironment(), ...env },
    stdio: ["pipe", "ignore", "pipe"],
  });
  const kill = (): void => void child.kill("SIGKILL");
  process.on("exit", kill);
  let said = "";
  child.stderr.on("data", (chunk) => {
    said = (said + chunk).slice(-2000);
  });
  let hasEnded = false;
  const ended = once(child, "close")
    .catch((error) => {
      said += error;
    })
    .then(() => {
      hasEnded = true;
      process.off("exit", kill);
    });
  const origin = `http://127.0.0.1:${port}`;
  while (!(await ask(`${origin}/healthz`).catch(() => undefined))) {
    if (hasEnded) throw new Error(`${command} ended before it answered:\n${said}`);
    await sleep(50);
  }
  return {
    origin,
    child,
    stop() {
      child.kill();
      return ended;
    },
  };
}
