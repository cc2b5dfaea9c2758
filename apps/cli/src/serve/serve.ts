import { UsageError } from "@mcp-cards/core";
import { serversNamed } from "../choices.js";
import { serveOnStdio } from "./compose.js";

const DEFAULT_PORT = 3000;

export async function serve(
  words: string[],
  flags: { http?: boolean; port?: number },
): Promise<void> {
  const names = serversNamed(words);
  if (!flags.http) {
    if (flags.port === undefined) return serveOnStdio(names);
    const next = "Add --http, or leave --port out.";
    throw new UsageError({ code: "invalid_port", message: "stdio has no port.", next });
  }
  const { serveOnHttp } = await import("./http.js");
  const { announcement, close } = await serveOnHttp(names, flags.port ?? DEFAULT_PORT);
  const signalled = new Promise((stop) => process.once("SIGINT", stop).once("SIGTERM", stop));
  console.log(announcement);
  await signalled;
  await close();
}
