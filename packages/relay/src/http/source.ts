import { isIP } from "node:net";
import type { FastifyInstance, FastifyRequest } from "@mcp-cards/core/http";
import { isLoopback } from "@mcp-cards/core/internal";
import { networkOf, type Source } from "../identity/networks.js";
import type { Relay } from "../relay.js";

const FORWARDED = "x-forwarded-for";

const hopsIn = ({ headers }: FastifyRequest): string[] =>
  headers[FORWARDED]?.toString().match(/[^\s,]+/g) ?? [];

function withoutPort(hop: string): string {
  const [, v6, v4] = /^(?:\[([^\]]+)\]|([\d.]+))(?::\d+)?$/.exec(hop) ?? [];
  return v6 ?? v4 ?? hop;
}

/** Some proxies write `IP:port`, which would make each connection a new address. */
export function dropForwardedPorts(app: FastifyInstance): void {
  app.addHook("onRequest", (request, _reply, done) => {
    if (request.headers[FORWARDED])
      request.raw.headers[FORWARDED] = hopsIn(request).map(withoutPort).join();
    done();
  });
}

export function sourceOf({ origin }: Relay, request: FastifyRequest): Source {
  const { ip = "", socket } = request;
  // The relay speaks plain HTTP, so with an https:// origin every connection is a proxy's.
  const mayBeProxy = isLoopback(ip.replace(/^::ffff:/, "")) || origin.startsWith("https:");
  if (isIP(ip) && !(ip === socket.remoteAddress && mayBeProxy))
    return { ip, isShared: false, network: networkOf(ip) };
  const claimed = hopsIn(request).at(-1) ?? "";
  const network = isIP(claimed) ? `claimed:${networkOf(claimed)}` : undefined;
  return { ip: socket.remoteAddress ?? "", isShared: true, network };
}
