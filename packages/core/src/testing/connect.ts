import {
  type CallToolResult,
  Client,
  type ClientCapabilities,
  InMemoryTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createSdkServer } from "../serving/server.js";
import type { ServerDefinition } from "../tools/definition.js";

/** "legacy" is 2025-11-25, and "modern" is 2026-07-28. */
export const ERAS = ["legacy", "modern"] as const;
export type Era = (typeof ERAS)[number];

export type Target =
  /** Served in this process, as it would be on stdio. */
  | ServerDefinition
  /** A Node script to launch. It inherits this process's environment. */
  | { script: string; args?: string[]; cwd?: string; env?: Record<string, string | undefined> }
  | { url: string; headers?: Record<string, string> };

export interface ConnectOptions {
  era?: Era;
  capabilities?: ClientCapabilities;
  /** What the client calls itself. */
  name?: string;
  /** Runs before connecting: the place to answer roots or elicitation requests. */
  prepare?(client: Client): void;
}

export interface ToolResult extends CallToolResult {
  /** The first content block. */
  text: string;
  /** The second content block, or "". */
  hints: string;
}

export interface Connection {
  client: Client;
  /** The launched process, if the target is a script. */
  pid: number | undefined;
  call(name: string, args?: Record<string, unknown>): Promise<ToolResult>;
  close(): Promise<void>;
}

/** Connects the official client to a server. */
export async function connect(target: Target, options: ConnectOptions = {}): Promise<Connection> {
  const { era = "legacy", capabilities = {}, name = "mcp-cards-test" } = options;
  const client = new Client(
    { name, version: "1.0.0" },
    {
      capabilities,
      ...(era === "modern" && { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    },
  );
  options.prepare?.(client);
  const transport = transportTo(target);
  await client.connect(transport);
  return {
    client,
    pid: (transport instanceof StdioClientTransport && transport.pid) || undefined,
    call: async (name, args = {}) => {
      const result = await client.callTool({ name, arguments: args });
      const [text = "", hints = ""] = result.content.map((block) =>
        block.type === "text" ? block.text : "",
      );
      return { ...result, text, hints };
    },
    close: () => client.close(),
  };
}

function transportTo(target: Target): Transport {
  if ("url" in target) {
    return new StreamableHTTPClientTransport(new URL(target.url), {
      requestInit: { headers: target.headers },
    });
  }
  if ("script" in target) {
    const { script, args = [], cwd } = target;
    const env = { ...process.env, ...target.env } as Record<string, string>;
    return new StdioClientTransport({
      command: process.execPath,
      args: [script, ...args],
      cwd,
      env,
      stderr: "ignore",
    });
  }
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  serveStdio(() => createSdkServer(target, "stdio"), { transport: serverEnd });
  return clientEnd;
}
