// The port is held by Node's own HTTP server, and Fastify is loaded by the first request. Most
// processes that a host starts never get one.
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { FastifyInstance } from "@mcp-cards/core/http";
import { errorCode, toUserError } from "@mcp-cards/core/internal";
import { t, usageRefusal } from "../language.js";
import type { Library } from "../roles/library.js";
import { settings } from "../settings.js";
import { apiToken, tokenPath } from "./token.js";

const HOST = "127.0.0.1";
const RETRY_MS = 1000;

export interface RunningApi {
  origin: string;
  stop(): void;
}

/** Serves the API, or fails if the port cannot be had. */
export async function listenApi(library: Library, port: number): Promise<RunningApi> {
  const { state } = library.folders;
  await apiToken(state);
  const server = lazyServer(library);
  try {
    await once(server.listen(port, HOST), "listening");
  } catch (error) {
    const code = errorCode(error);
    throw code === "EADDRINUSE"
      ? usageRefusal("port_in_use", port)
      : usageRefusal("cannot_listen", port, String(code));
  }
  const origin = `http://${HOST}:${(server.address() as AddressInfo).port}`;
  const source = settings.token.read() ? settings.token.variable : tokenPath(state);
  console.error(t("api.listening", origin, source));
  return { origin, stop: () => server.close().closeAllConnections() };
}

/** Serves the API now, or as soon as another process lets go of the port. Returns how to stop. */
export async function listenWhenFree(library: Library, port: number): Promise<() => void> {
  let running: RunningApi | undefined;
  let retry: NodeJS.Timeout | undefined;
  let stopped = false;
  const attempt = async (): Promise<void> => {
    try {
      running = await listenApi(library, port);
      if (stopped) running.stop();
    } catch (error) {
      if (!retry) {
        const plan = t("api.stdio_only");
        console.error(`rolecard: ${toUserError(error).message} ${plan}`);
      }
      if (!stopped) retry = setTimeout(attempt, RETRY_MS);
    }
  };
  await attempt();
  return () => {
    stopped = true;
    clearTimeout(retry);
    running?.stop();
  };
}

function lazyServer(library: Library): Server {
  let app: Promise<FastifyInstance> | undefined;
  return createServer((request, response) => {
    app ??= import("./app.js").then(({ createApi }) => createApi(library));
    app.then(
      (ready) => ready.routing(request, response),
      (error: unknown) => {
        app = undefined;
        response.writeHead(500).end(JSON.stringify({ error: String(toUserError(error)) }));
      },
    );
  });
}
