import { createHash, randomBytes } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { errorCode } from "../errors.js";

/** Who holds a lock. It is all in a folder's name, which a crash cannot leave half written. */
export interface Owner {
  pid: number;
  /** Tells this process from a later one with the same pid. */
  started: string;
  /** Pids mean something only between processes that share this: one machine, one container. */
  pidSpace: string;
  host: string;
}

const CLOCK_SLACK_MS = 5000;
let self: Owner | undefined;

function thisProcess(): Owner {
  self ??= {
    pid: process.pid,
    started: linuxStart(process.pid) ?? String(Math.round(performance.timeOrigin)),
    pidSpace: digest(
      process.platform === "linux" ? hostname() : hostname().replace(/\..*/, ""),
      tryRead(() => readFileSync("/etc/machine-id", "utf8")),
      tryRead(() => readlinkSync("/proc/self/ns/pid")),
    ),
    host: hostname()
      .replace(/[^A-Za-z0-9.-]/g, "")
      .slice(0, 40),
  };
  return self;
}

/** A unique name for this process as the owner of one lock. */
export function newOwnerName(): string {
  const { pid, started, pidSpace, host } = thisProcess();
  return [pid, started, pidSpace, randomBytes(6).toString("hex"), host].join("-");
}

export function parseOwner(name: string): Owner | undefined {
  const [, pid, started = "", pidSpace = "", host = ""] =
    /^([1-9]\d*)-(\w+)-(\w+)-[0-9a-f]{12}-(.*)$/.exec(name) ?? [];
  return pid ? { pid: Number(pid), started, pidSpace, host } : undefined;
}

export const isLocal = (owner: Owner): boolean => owner.pidSpace === thisProcess().pidSpace;

/** True only when the owner has certainly ended. `thorough` allows a slow look for a reused pid. */
export async function hasEnded(owner: Owner, thorough: boolean): Promise<boolean> {
  if (!isLocal(owner)) return false;
  try {
    process.kill(owner.pid, 0);
  } catch (error) {
    if (errorCode(error) === "ESRCH") return true;
  }
  if (process.platform === "linux") {
    const started = linuxStart(owner.pid);
    return started !== undefined && started !== owner.started;
  }
  return thorough && (await startTime(owner.pid)) > Number(owner.started) + CLOCK_SLACK_MS;
}

function linuxStart(pid: number): string | undefined {
  const stat = tryRead(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  if (!stat) return undefined;
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const [state, threads, ticksSinceBoot] = [fields[0], fields[17], fields[19]];
  // A killed process stays listed until its parent collects it. Its other threads may outlive it.
  if (state === "Z" && Number(threads) <= 1) return "ended";
  return digest(
    tryRead(() => readFileSync("/proc/sys/kernel/random/boot_id", "utf8")),
    ticksSinceBoot,
  );
}

/** In milliseconds since 1970, or NaN when the system will not say. */
async function startTime(pid: number): Promise<number> {
  const { execFile } = await import("node:child_process");
  const [program, ...args] =
    process.platform === "win32"
      ? ["powershell", "-NoProfile", "-Command", `(Get-Process -Id ${pid}).StartTime.ToString('o')`]
      : ["ps", "-o", "lstart=", "-p", String(pid)];
  const options = { env: { ...process.env, LC_ALL: "C" }, timeout: 5000, windowsHide: true };
  return new Promise((resolve) => {
    execFile(program, args, options, (_error, printed) => resolve(Date.parse(printed.trim())));
  });
}

function digest(...parts: (string | undefined)[]): string {
  return createHash("sha256").update(parts.join("\n")).digest("hex").slice(0, 10);
}

function tryRead(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
