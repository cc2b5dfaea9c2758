import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { type ModelApi, type ModelRequest, textIn } from "./api.js";
import { nextMove, type Step } from "./script.js";

export interface Recorded extends ModelRequest {
  text: string;
}

export interface StandIn {
  url: string;
  /** The conversation's requests, without a host's side errands such as making up a title. */
  requests: Recorded[];
  close(): void;
}

/** Serves a scripted model on loopback. As a host's proxy, it also refuses all other traffic. */
export async function startStandIn(api: ModelApi, steps: Step[]): Promise<StandIn> {
  const requests: Recorded[] = [];
  const server = createServer(async (incoming, response) => {
    if (incoming.method !== "POST" || !api.path.test(incoming.url ?? "")) {
      return void response.writeHead(404).end();
    }
    const body = await json(incoming);
    const request = api.read(body);
    const isErrand = request.tools.length === 0;
    if (!isErrand) requests.push({ ...request, text: textIn(body) });
    const move = nextMove(request, isErrand ? [] : steps);
    // Large once, so that a journey which lowers a host's limit gets exactly one compaction.
    const events = api.events(move, !isErrand && requests.length === 1 ? 50_000 : 1);
    if (api.unstreamedPath?.test(incoming.url ?? "")) {
      response.writeHead(200, { "content-type": "application/json" });
      return void response.end(JSON.stringify(events[0]));
    }
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of events) {
      const name = event.type ? `event: ${event.type}\n` : "";
      response.write(`${name}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  server.on("connect", (_, socket) => socket.on("error", () => {}).end("HTTP/1.1 403 \r\n\r\n"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
