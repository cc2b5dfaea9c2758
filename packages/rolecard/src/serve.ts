import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { setImmediate, setTimeout } from "node:timers/promises";
import { serveStdio } from "@mcp-cards/core/stdio";
import { Library } from "./roles/library.js";
import { serverFor } from "./server.js";
import { type RolecardOptions, settings } from "./settings.js";

export interface ServeOptions extends RolecardOptions {
  port?: string;
}

/** How long the API waits for a host's first message before it starts anyway. */
const SILENT_HOST_MS = 250;

export function openLibrary(options: RolecardOptions): Library {
  const library = new Library(options);
  for (const folder of Object.values(library.folders)) mkdirSync(folder, { recursive: true });
  return library;
}

/** MCP on stdio and the API on its port, until the host closes stdin. */
export async function serveStdioAndApi(options: ServeOptions): Promise<void> {
  const port = settings.port.read(process.env, options.port);
  const library = openLibrary(options);
  const closed = serveStdio(serverFor(library));
  if (port === false) return closed;

  // The host's first message is answered before the API loads.
  await Promise.race([
    once(process.stdin, "data"),
    closed,
    setTimeout(SILENT_HOST_MS, 0, { ref: false }),
  ]);
  await setImmediate();
  const { listenWhenFree } = await import("./api/port.js");
  const stop = await listenWhenFree(library, port);
  await closed;
  stop();
}
