// The ways to hand an input to a built command whose heap is capped.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import {
  binOf,
  cleanEnvironment,
  launcher,
  programUrl,
  scratchFolder,
} from "../../support/places.js";
import { ask, type Environment, startService } from "../../support/service.js";
import { Session } from "../../support/session.js";

export const HEAP_MEGABYTES = 256;
const flagsOf = ({ heapMegabytes }: Rig): string[] => [
  `--max-old-space-size=${heapMegabytes}`,
  `--import=${programUrl("report-usage")}`,
];

export interface Answer {
  isRefusal: boolean;
  text: string;
}

interface Rig {
  heapMegabytes: number;
  env: Environment;
  /** Hands over the process, to be watched for a crash and ended if it hangs. */
  watch(child: ChildProcess): void;
}

export type Attempt = (rig: Rig) => Promise<Answer>;
export type Files = Record<string, string | Uint8Array>;

export interface Trial {
  input: string;
  attempt: Attempt;
  /** For an input past a stated limit: how the answer names that limit. */
  cause?: RegExp;
  heapMegabytes?: number;
}

export const past = (input: string, cause: RegExp, attempt: Attempt): Trial => ({
  input,
  cause,
  attempt,
});
export const under = (input: string, attempt: Attempt): Trial => ({ input, attempt });

/** An ordinary input near its limit, which is read whole and so needs more than the usual cap. */
export const large = (input: string, attempt: Attempt): Trial => ({
  input: `${input} (1 GB heap)`,
  attempt,
  heapMegabytes: 1024,
});

const settingsOf = ({ env }: Rig, folder: string): Environment => ({
  ...env,
  ROLECARD_MCP_ROLES_DIR: `${folder}/roles`,
  ROLECARD_MCP_STATE_DIR: `${folder}/state`,
  ROLECARD_MCP_HTTP_PORT: "off",
  RELAY_DATA_DIR: `${folder}/relay`,
});

/** Runs a command line in a folder of `files`, with `home` inside it as the home folder. */
export const command =
  (line: string, files: () => Files, env: Environment = {}, input = () => ""): Attempt =>
  async (rig) => {
    const [name = "", ...args] = line.split(" ");
    const cwd = scratchFolder(files());
    const script = name === "mcp-cards" ? launcher : binOf(name);
    const child = spawn(process.execPath, [...flagsOf(rig), script, ...args], {
      cwd,
      env: { ...cleanEnvironment(`${cwd}/home`), ...settingsOf(rig, cwd), ...env },
    });
    rig.watch(child);
    child.stdin.on("error", () => {}).end(input());
    const [out, said] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { isRefusal: child.exitCode !== 0, text: said + out };
  };

/** Calls a tool on stdio, and then sees that the server still answers. */
export const tool =
  (server: string, name: string, files: () => Files, args: () => object = () => ({})): Attempt =>
  async (rig) => {
    const cwd = scratchFolder(files());
    const env = settingsOf(rig, cwd);
    const session = await Session.open({ args: [...flagsOf(rig), binOf(server)], cwd, env });
    rig.watch(session.child);
    const reply = await session
      .attempt(name, args())
      .catch((error: Error) => ({ isError: true, text: error.message, notices: [] }));
    await session.request("ping");
    await session.close();
    return { isRefusal: reply.isError, text: [reply.text, ...reply.notices].join("\n") };
  };

const TOKEN = "a-token-for-the-drill-0123456789";

/** Posts to a server on loopback, and then sees that it still answers. */
export const post =
  (server: string, path: string, body: (env: Environment) => string): Attempt =>
  async (rig) => {
    const cwd = scratchFolder();
    const env = { ...settingsOf(rig, cwd), ROLECARD_MCP_TOKEN: TOKEN };
    const content = body(env);
    const { origin, child, stop } = await startService((port) => ({
      args: [...flagsOf(rig), binOf(server)],
      cwd,
      env: { ...env, PORT: String(port), ROLECARD_MCP_HTTP_PORT: String(port) },
    }));
    rig.watch(child);
    const headers = {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      ...(server === "rolecard" && { authorization: `Bearer ${TOKEN}` }),
    };
    const answer = await ask(origin + path, headers, content);
    await ask(`${origin}/healthz`);
    await stop();
    if (answer.status >= 500) throw new Error(`${answer.status} ${answer.text}`);
    // MCP refuses with a 200.
    const isRefusal = answer.status >= 400 || /"isError":true|"error":\{/.test(answer.text);
    return { isRefusal, text: answer.text };
  };
