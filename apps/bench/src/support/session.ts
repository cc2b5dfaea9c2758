// The least that speaks MCP on stdio, so that a client's own cost does not blur the servers'.
import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { cleanEnvironment } from "./places.js";

export interface Launch {
  /** Node's arguments: any flags, the script, then its own. */
  args: string[];
  cwd?: string;
  env?: Record<string, string>;
}

export interface ToolReply {
  text: string;
  /** The blocks after the first. */
  notices: string[];
  isError: boolean;
}

interface Answer {
  result?: unknown;
  error?: { message: string };
}

export class Session {
  readonly child: ChildProcessWithoutNullStreams;
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  readonly #ended: Promise<unknown>;
  #hasEnded = false;
  #lastId = 0;

  private constructor({ args, cwd, env }: Launch) {
    this.child = spawn(process.execPath, args, { cwd, env: { ...cleanEnvironment(), ...env } });
    this.child.stderr.resume();
    this.child.stdin.on("error", () => {});
    createInterface({ input: this.child.stdout }).on("line", (line) => {
      const answer = JSON.parse(line);
      this.#waiting.get(answer.id)?.(answer);
      this.#waiting.delete(answer.id);
    });
    this.#ended = once(this.child, "close").then(() => {
      this.#hasEnded = true;
      for (const settle of this.#waiting.values())
        settle({ error: { message: `${args.join(" ")} ended` } });
    });
  }

  static async open(launch: Launch): Promise<Session> {
    const session = new Session(launch);
    const clientInfo = { name: "bench", version: "1.0.0" };
    await session.request("initialize", {
      protocolVersion: "2025-11-25",
      capabilities: {},
      clientInfo,
    });
    session.#send({ method: "notifications/initialized" });
    return session;
  }

  async request<Result>(method: string, params: object = {}): Promise<Result> {
    if (this.#hasEnded) throw new Error("The server has ended.");
    const id = ++this.#lastId;
    const { result, error } = await new Promise<Answer>((settle) => {
      this.#waiting.set(id, settle);
      this.#send({ id, method, params });
    });
    if (error) throw new Error(error.message);
    return result as Result;
  }

  async attempt(name: string, args: object = {}): Promise<ToolReply> {
    const { content, isError = false } = await this.request<{
      content: { text: string }[];
      isError?: boolean;
    }>("tools/call", { name, arguments: args });
    const [text = "", ...notices] = content.map((block) => block.text);
    return { text, notices, isError };
  }

  /** A failed call must not be timed as a quick one, so it throws. */
  async call(name: string, args: object = {}): Promise<string> {
    const { text, isError } = await this.attempt(name, args);
    if (isError) throw new Error(`${name} failed: ${text}`);
    return text;
  }

  residentMegabytes(): number {
    return (Number(execFileSync("ps", ["-o", "rss=", "-p", String(this.child.pid)])) * 1024) / 1e6;
  }

  async close(): Promise<void> {
    this.child.stdin.end();
    await this.#ended;
  }

  #send(message: object): void {
    this.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }
}
