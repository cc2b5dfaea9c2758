import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { type AddressInfo, connect, Socket } from "node:net";
import { onTestFinished, vi } from "vitest";

/** Counts as public. It is never dialled. */
const PUBLIC_ADDRESS = "203.0.114.1";

export async function listenOnLoopback(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address() as AddressInfo;
  return { port, origin: `http://127.0.0.1:${port}` };
}

const realConnect = Socket.prototype.connect;

/**
 * A network on which every name and address leads to `listener`. As a second line of defence, no
 * socket in this process can go anywhere else until the test ends.
 */
export async function mockNetwork(listener: RequestListener, names: Record<string, string[]> = {}) {
  const { port } = await listenOnLoopback(listener);
  const spy = vi.spyOn(Socket.prototype, "connect").mockImplementation(function (...args) {
    const [options] = args.flat();
    if (options.host !== "127.0.0.1" || options.port !== port) throw new Error("left the mock");
    return realConnect.apply(this, args);
  });
  onTestFinished(() => spy.mockRestore());
  const resolved: string[] = [];
  const dialled: { hostname: string; addresses: readonly string[] }[] = [];
  return {
    resolved,
    dialled,
    async resolve(hostname: string) {
      resolved.push(hostname);
      return names[hostname] ?? [hostname === "localhost" ? "127.0.0.1" : PUBLIC_ADDRESS];
    },
    connect(destination) {
      dialled.push(destination);
      return connect({ host: "127.0.0.1", port });
    },
  };
}
