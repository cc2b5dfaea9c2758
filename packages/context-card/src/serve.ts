import { UsageError } from "@mcp-cards/core";
import { serveStdio } from "@mcp-cards/core/stdio";
import { contextCard } from "./server.js";

const DEFAULT_PORT = 3000;
const MAX_PORT = 65535;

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
  const port = portFor(flags, process.env.PORT);
  if (port) return (await import("./http.js")).serveOverHttp(process.env, port);
  const definition = contextCard();
  console.error(`context-card ${definition.version} is serving MCP on stdio.`);
  await serveStdio(definition);
}
