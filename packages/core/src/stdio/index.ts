import {
  StdioServerTransport,
  serveStdio as serveSdkStdio,
} from "@modelcontextprotocol/server/stdio";
import { abandonOpenQuestions } from "../confirm/gate.js";
import { createSdkServer } from "../serving/server.js";
import { briefingSetting } from "../settings/briefing.js";
import { briefingOf } from "../tools/briefing.js";
import type { ServerDefinition } from "../tools/definition.js";

const MAX_MESSAGE_MEBIBYTES = 10;
const MAX_MESSAGE_BYTES = MAX_MESSAGE_MEBIBYTES * 2 ** 20;

/**
 * Speaks MCP on this process's stdin and stdout, in whichever era the client opens with.
 * Resolves when the connection has ended.
 */
export function serveStdio(definition: ServerDefinition): Promise<void> {
  const transport = new StdioServerTransport(process.stdin, process.stdout, {
    maxBufferSize: MAX_MESSAGE_BYTES,
  });
  return new Promise((resolve) => {
    const ended = (): void => {
      abandonOpenQuestions();
      resolve();
    };
    process.stdin.once("end", ended).once("close", ended);
    serveSdkStdio(async () => createSdkServer(await briefed(definition), "stdio"), {
      transport,
      onerror: report,
    });
  });
}

async function briefed(definition: ServerDefinition): Promise<ServerDefinition> {
  if (briefingSetting.read() !== "instructions") return definition;
  const texts = [definition.instructions, await briefingOf([definition])];
  return { ...definition, instructions: texts.filter(Boolean).join("\n\n") };
}

// The SDK's error for this has no code, but it names the limit.
const isOverflow = ({ message }: Error): boolean => message.includes(String(MAX_MESSAGE_BYTES));

function report(error: Error): void {
  if (error instanceof SyntaxError || error.name === "ZodError") {
    // Their messages quote the input, which may hold a secret, and can run to hundreds of lines.
    console.error("Ignored a line that is not a JSON-RPC message.");
  } else if (isOverflow(error)) {
    // The SDK closes the connection, since it cannot tell where the next message starts.
    console.error(
      `A message was over the limit of ${MAX_MESSAGE_MEBIBYTES} MiB. Restart the server, and send less.`,
    );
    process.exitCode = 1;
    process.stdin.destroy();
  } else {
    console.error(error.message);
  }
}
