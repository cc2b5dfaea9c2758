import { setTimeout as sleep } from "node:timers/promises";
import { isatty } from "node:tty";
import { UsageError } from "@mcp-cards/core";
import { serveStdio } from "@mcp-cards/core/stdio";
import { contextCard } from "./server.js";
import { settings } from "./settings.js";

const DEFAULT_PORT = 3000;
const MAX_PORT = 65535;
/** How long to wait for a message on stdin before opening PORT, and before reporting that it failed. */
const SILENT_HOST_MS = 500;
const SLOW_HOST_MS = 5000;

export interface TransportFlags {
  stdio?: boolean;
  http?: boolean;
}

/** The port to serve HTTP on, or undefined for stdio. A PORT that is no positive number is ignored. */
export function portFor(
  { stdio, http }: TransportFlags,
  variable: string | undefined,
): number | undefined {
  if (stdio) return undefined;
  const port = Number(variable);
  if (!(port > 0)) return http ? DEFAULT_PORT : undefined;
  if (Number.isInteger(port) && port <= MAX_PORT) return port;
  throw new UsageError({
    code: "invalid_port",
    message: `PORT is ${variable}, which is no port.`,
    next: `Give a whole number up to ${MAX_PORT}, or add --stdio.`,
  });
}

export async function serve(flags: TransportFlags): Promise<void> {
  const PORT = settings.port.read();
  if (flags.stdio || flags.http || !(Number(PORT) > 0) || isatty(0)) {
    const port = portFor(flags, PORT);
    return port ? void (await serveOnPort(port)) : serveOnStdio();
  }
  // PORT may be meant for us, or be one that a host passed on. Only a host writes to stdin.
  const received = receivesJsonRpc();
  const receivedWithin = (ms: number): Promise<boolean> =>
    Promise.race([received, sleep(ms, false, { ref: false })]);
  if (await receivedWithin(SILENT_HOST_MS)) return serveOnStdio();
  try {
    const stop = await serveOnPort(portFor(flags, PORT) ?? DEFAULT_PORT);
    if (!(await received)) return;
    await stop();
  } catch (error) {
    if (!(await receivedWithin(SLOW_HOST_MS))) {
      process.stdin.destroy();
      throw error;
    }
  }
  await serveOnStdio();
}

/** Whether stdin starts with a JSON-RPC message, which is left there to be read. */
function receivesJsonRpc(): Promise<boolean> {
  const { stdin } = process;
  return new Promise((resolve) => {
    stdin.once("error", () => resolve(false)).once("end", () => resolve(false));
    stdin.once("readable", () => {
      const start: Buffer | null = stdin.read();
      if (start) stdin.unshift(start);
      resolve(Boolean(start?.includes("{")));
    });
  });
}

const serveOnPort = async (port: number): Promise<() => Promise<void>> =>
  (await import("./http.js")).serveOverHttp(process.env, port);

async function serveOnStdio(): Promise<void> {
  const definition = contextCard();
  console.error(`context-card ${definition.version} is serving MCP on stdio.`);
  await serveStdio(definition);
}
