import {
  StdioServerTransport,
  serveStdio as serveSdkStdio,
} from "@modelcontextprotocol/server/stdio";
import { createSdkServer } from "../serving/server.js";
import type { ServerDefinition } from "../tools/definition.js";

const MAX_MESSAGE_MEBIBYTES = 10;

/**
 * Speaks MCP on this process's stdin and stdout, in whichever era the client opens with.
 * Resolves when the connection has ended.
 */
export function serveStdio(definition: ServerDefinition): Promise<void> {
  const maxBufferSize = MAX_MESSAGE_MEBIBYTES * 2 ** 20;
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize });
  return new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    const onerror = (error: Error): void => {
      // A parse error quotes its input, which may hold a secret.
      if (error instanceof SyntaxError) console.error("Ignored a line that is not JSON.");
      else if (!error.message.includes(String(maxBufferSize))) console.error(error.message);
      else {
        // The SDK closes the connection, since it cannot tell where the next message starts.
        console.error(
          `A message was over the limit of ${MAX_MESSAGE_MEBIBYTES} MiB. Restart the server, and send less.`,
        );
        process.exitCode = 1;
        process.stdin.destroy();
      }
    };
    serveSdkStdio(() => createSdkServer(definition, "stdio"), { transport, onerror });
  });
}
