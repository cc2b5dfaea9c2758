import { serveStdio as serveSdkStdio } from "@modelcontextprotocol/server/stdio";
import { createSdkServer } from "../serving/server.js";
import type { ServerDefinition } from "../tools/definition.js";

/**
 * Speaks MCP on this process's stdin and stdout, in whichever era the client opens with.
 * Resolves when the client has closed stdin.
 */
export function serveStdio(definition: ServerDefinition): Promise<void> {
  serveSdkStdio(() => createSdkServer(definition, "stdio"), {
    // A parse error quotes its input, which may hold a secret.
    onerror: (error) =>
      console.error(
        error instanceof SyntaxError ? "Ignored a line that is not JSON." : error.message,
      ),
  });
  return new Promise((resolve) => process.stdin.once("end", resolve).once("close", resolve));
}
