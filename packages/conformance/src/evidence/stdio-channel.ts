import type { ChildProcess } from "node:child_process";
import { isObject } from "@mcp-cards/core";
import { formatBytes } from "@mcp-cards/core/files";
import { errorCode } from "@mcp-cards/core/internal";
import spawn from "cross-spawn";
import { parseJson } from "../json/parse.js";
import { LIMITS } from "../limits.js";
import { GAVE_UP, type RequestLimits, timeoutMessage } from "../network/client.js";
import { type Channel, type Incoming, isResponse, type Outgoing } from "./channel.js";
import type { Launch } from "./evidence.js";

export interface Command {
  command: string;
  args?: readonly string[];
  cwd?: string;
  /** Added to this process's environment. */
  env?: Record<string, string | undefined>;
}

const STRAY_LINES_KEPT = 5;
const STRAY_LINES_READ = 10_000;
const onWindows = process.platform === "win32";

/** One run of a server, spoken to a request at a time. */
export class StdioChannel implements Channel {
  readonly launch: Launch = { lines: 0, strayLines: [] };
  private readonly child: ChildProcess;
  private readonly exited: Promise<unknown>;
  private readonly sentIds = new Set<unknown>();
  private messages: unknown[] = [];
  private waiting?: { id: number; settle(outcome: Partial<Incoming>): void };
  private partial = "";
  private bytes = 0;
  private strays = 0;
  private stderr = "";
  private silences = 0;
  private echoesIds = false;
  /** A notification went just before the open request, so an answer without an id is to that. */
  private notified = false;
  /** Why nothing more can be sent. */
  private over?: string;

  constructor(
    { command, args = [], cwd, env }: Command,
    private readonly limits: RequestLimits,
    /** For the first answer, which includes starting up, and for exiting. */
    private readonly waits: { startMs: number; exitMs: number },
  ) {
    // Its own process group, so that a wrapper such as npx is stopped along with its children.
    const options = { cwd, env: { ...process.env, ...env }, detached: !onWindows };
    this.child = spawn(command, [...args], { ...options, windowsHide: true });
    this.exited = new Promise((resolve) => this.child.on("exit", resolve).on("error", resolve));
    this.child.on("error", (error) => {
      const cause = errorCode(error) === "ENOENT" ? "was not found" : "could not be started";
      this.end(`the command ${cause} (${errorCode(error)})`);
    });
    this.child.on("close", (status, signal) => {
      const how = signal ? `on ${signal}` : `with status ${status}`;
      this.end(`the process ended ${how}${this.stderrTail()}`);
    });
    this.child.stdin?.on("error", () => {});
    this.child.stdout?.setEncoding("utf8").on("data", (piece: string) => this.read(piece));
    this.child.stderr?.setEncoding("utf8").on("data", (piece: string) => {
      this.stderr = (this.stderr + piece).slice(-8192);
    });
    limits.signal.addEventListener("abort", this.abort);
    process.on("exit", this.kill);
    if (limits.signal.aborted) this.abort();
  }

  send({ message }: Outgoing): Promise<Incoming> {
    const failure = this.over ?? (this.silences >= LIMITS.unansweredRequests ? GAVE_UP : undefined);
    if (failure) return Promise.resolve({ messages: [], failure });
    this.child.stdin?.write(`${JSON.stringify(message)}\n`);
    const id = message?.id;
    this.notified ||= id === undefined;
    if (id === undefined) return Promise.resolve({ messages: [] });
    const timeoutMs = this.sentIds.size === 0 ? this.waits.startMs : this.limits.timeoutMs;
    this.sentIds.add(id);
    return new Promise((resolve) => {
      const settle = (outcome: Partial<Incoming>): void => {
        clearTimeout(timer);
        resolve({ messages: this.messages, ...outcome });
        this.messages = [];
        this.waiting = undefined;
        this.notified = false;
      };
      const timer = setTimeout(() => {
        this.silences++;
        settle({ failure: timeoutMessage(timeoutMs) });
      }, timeoutMs);
      this.waiting = { id, settle };
    });
  }

  async close(): Promise<void> {
    if (!this.over) {
      const waitedMs = this.waits.exitMs;
      this.child.stdin?.end();
      const byItself = await this.exitsWithin(waitedMs);
      if (waitedMs > 0) this.launch.exit = { byItself, waitedMs };
      if (!byItself && !onWindows) this.signalGroup("SIGTERM");
      await this.exitsWithin(1000);
    }
    if (this.partial.trim()) this.take(this.partial);
    this.kill();
    await this.exitsWithin(1000);
    for (const stream of this.child.stdio) stream?.destroy();
    this.limits.signal.removeEventListener("abort", this.abort);
    process.off("exit", this.kill);
  }

  private exitsWithin(ms: number): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms, false);
      this.exited.then(() => {
        clearTimeout(timer);
        resolve(true);
      });
    });
  }

  private read(piece: string): void {
    if (this.over) return;
    this.bytes += piece.length;
    const [first = "", ...rest] = piece.split("\n");
    const lines = [this.partial + first, ...rest];
    this.partial = lines.pop() ?? "";
    for (const line of lines) if (!this.over) this.take(line);
    if (this.partial.length > LIMITS.bytes)
      this.stop(`a line of stdout is longer than the limit of ${formatBytes(LIMITS.bytes)}`);
    if (this.bytes > LIMITS.totalBytes)
      this.stop(`stdout passed the limit of ${formatBytes(LIMITS.totalBytes)}`);
  }

  private take(line: string): void {
    this.launch.lines++;
    const likeJson = /^\s*\{/.test(line);
    const overLimit = likeJson && this.limits.replies.spend(line);
    if (overLimit) {
      this.waiting?.settle({ failure: overLimit });
      return;
    }
    const { value } = likeJson ? parseJson(line) : {};
    if (!isObject(value) || !("jsonrpc" in value || (isResponse(value) && "id" in value))) {
      if (++this.strays <= STRAY_LINES_KEPT) this.launch.strayLines.push(line);
      if (this.strays > STRAY_LINES_READ)
        this.stop("stdout is flooded with lines that are not MCP");
      return;
    }
    if (this.messages.push(value) > LIMITS.messagesPerReply)
      this.stop(`the process sent over ${LIMITS.messagesPerReply} messages and no answer`);
    if ("method" in value) return;
    this.echoesIds ||= this.sentIds.has(value.id);
    if (this.echoesIds && this.notified && (value.id ?? null) === null) {
      this.notified = false;
      this.launch.answeredNotification = true;
      return;
    }
    // A wrong id still answers the one open request, unless it is a late answer to another.
    const late = value.id !== this.waiting?.id && this.sentIds.has(value.id);
    if (!late) this.waiting?.settle({ response: value });
  }

  private stderrTail(): string {
    const lines = this.stderr.split("\n").filter((line) => line.trim());
    const line = lines.findLast((one) => /^\S*(?:error|exception)\b/i.test(one)) ?? lines.at(-1);
    return line ? `, saying ${JSON.stringify(line.trim())}` : "";
  }

  private end(reason: string): void {
    this.over ??= reason;
    this.waiting?.settle({ failure: this.over });
  }

  private stop(reason: string): void {
    this.partial = "";
    this.end(reason);
    this.kill();
  }

  private readonly abort = (): void => this.stop((this.limits.signal.reason as Error).message);

  private readonly kill = (): void => {
    if (!onWindows) this.signalGroup("SIGKILL");
    else if (this.child.pid && this.child.exitCode === null)
      spawn.sync("taskkill", ["/pid", String(this.child.pid), "/t", "/f"]);
  };

  private signalGroup(signal: NodeJS.Signals): void {
    try {
      if (this.child.pid) process.kill(-this.child.pid, signal);
    } catch {
      // It is gone already.
    }
  }
}
