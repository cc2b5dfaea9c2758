import { type ChildProcess, execFile, spawn } from "node:child_process";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { repository } from "./folders.js";

export { freePort } from "./ports.js";

export const binOf = (name: string): string => join(repository, "packages", name, "dist/bin.js");

interface RunOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string;
}

/** Runs a Node script to its end. */
export function run(
  script: string,
  args: string[],
  { cwd, env, input }: RunOptions = {},
): Promise<{ status: number | null; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 256 * 2 ** 20 };
    const child = execFile(process.execPath, [script, ...args], options, (_, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** Starts a Node script and waits until it prints `ready`. It is killed when the test ends. */
export function start(
  script: string,
  args: string[],
  { cwd, env, ready }: RunOptions & { ready: RegExp },
): Promise<{ child: ChildProcess; match: RegExpMatchArray; output: () => string }> {
  const child = spawn(process.execPath, [script, ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  let output = "";
  let waiting = true;
  return new Promise((resolve, reject) => {
    const read = (chunk: Buffer) => {
      output += chunk;
      const match = waiting && output.match(ready);
      if (!match) return;
      waiting = false;
      resolve({ child, match, output: () => output });
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.on("close", () => reject(new Error(`${script} ended before it was ready:\n${output}`)));
  });
}
